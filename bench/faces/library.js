/** A program that uses the built library. It times each call that its parent asks for, so the asking is not counted. */
import { createCoordinator } from '../../dist/lib/index.js';

const coordinator = await createCoordinator();

process.on('message', async ([method, ...args]) => {
  const start = performance.now();
  const value = await coordinator[method](...args);
  const milliseconds = performance.now() - start;
  const { id, status, candidates, length } = value;
  process.send({ milliseconds, value: { id, status, candidates, length } });
});
process.once('disconnect', () => coordinator.close());
process.send('ready');
