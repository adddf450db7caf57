// Times one contestant's chains in a process of its own, and prints the CPU milliseconds that a chain takes: over the
// first second of CPU, while V8 is still compiling, and over two later ones.
const { name, steps, ...options } = JSON.parse(process.argv[2]);
const chain = await (await import(`./chains/${name}.js`)).prepare(steps, options);

async function perChain(budget) {
  const before = process.cpuUsage();
  for (let chains = 1; ; chains++) {
    if ((await chain()) !== steps) throw new Error(`${name} did not run all ${steps} steps.`);
    const { user, system } = process.cpuUsage(before);
    if (user + system > budget * 1000) return (user + system) / 1000 / chains;
  }
}

const cold = await perChain(1000);
await perChain(1000);
console.log(JSON.stringify({ cold, warm: await perChain(2000) }));
process.exit();
