import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { createCoordinator } from '../../src/index.ts';
import { processStamp } from '../../src/support/process-stamp.ts';
import { project } from '../support/sandbox.ts';

export async function coordinatorWith(options) {
  const coordinator = await createCoordinator({ store: ':memory:', ...options });
  onTestFinished(() => coordinator.close());
  return coordinator;
}

export const planOf = (...agents) => agents.map((agent) => ({ agent, task: `do the ${agent} part` }));
export const statuses = (run) => run.steps.map(({ status }) => status);
export const isRunning = (pid) => processStamp(Number(pid)) !== undefined;

/**
 * An agent whose every start is a line of `effects`. It fails while the file `fail-NAME` exists, and waits while
 * `hold-NAME` does. Those files are in the folder that is its second argument.
 */
export const worker = `
const fs = require('node:fs');
const [name, folder] = process.argv.slice(2);
const packet = fs.readFileSync(0, 'utf8');
fs.writeFileSync(folder + '/packet-' + name, packet);
fs.writeFileSync(folder + '/pid-' + name, String(process.pid));
fs.appendFileSync(folder + '/effects', name + '\\n');
(function work() {
  if (fs.existsSync(folder + '/hold-' + name)) return setTimeout(work, 20);
  if (!fs.existsSync(folder + '/fail-' + name)) return console.log('result of ' + name);
  console.error(name + ' broke');
  process.exitCode = 1;
})();
`;

export const workerAgent = (name, rest) => ({
  name,
  description: `Does the ${name} part`,
  run: { command: ['node', '${configDir}/worker.cjs', name, '${configDir}'] },
  ...rest,
});

/** A project of three such agents, `one`, `two` and `three`, with a plan file that runs them in order. */
export function workshop(files = {}, two = {}) {
  const agents = [workerAgent('one'), workerAgent('two', two), workerAgent('three')];
  const made = project({
    'agents.yaml': { discover: false, agents },
    'plan.json': { steps: planOf('one', 'two', 'three') },
    'worker.cjs': worker,
    ...files,
  });
  const read = (name) => (existsSync(join(made.cwd, name)) ? readFileSync(join(made.cwd, name), 'utf8') : '');
  return { ...made, read, effects: () => read('effects').split('\n').filter(Boolean) };
}
