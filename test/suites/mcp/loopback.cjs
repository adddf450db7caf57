// The reference server listens on every interface and takes no port 0. This keeps it on loopback and prints its port.
const { Server } = require('node:net');

const { listen } = Server.prototype;
Server.prototype.listen = function onLoopback() {
  return listen.call(this, 0, '127.0.0.1', () => console.log(`port ${this.address().port}`));
};
