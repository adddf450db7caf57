import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { project, writeFiles } from '../support/sandbox.ts';

// Files in the project steer it: NAME.fails, NAME.waits (until removed) and NAME.says (its output).
const worker = `
const fs = require('node:fs');
const name = process.argv[2];
fs.writeFileSync(name + '.packet', fs.readFileSync(0));
fs.appendFileSync('calls', name + '\\n');
if (fs.existsSync(name + '.fails')) {
  console.error('the disk is on fire');
  process.exit(7);
}
if (fs.existsSync(name + '.waits')) process.stdout.write(name + ' is working');
(function finish() {
  if (fs.existsSync(name + '.waits')) return setTimeout(finish, 20);
  process.stdout.write(fs.existsSync(name + '.says') ? fs.readFileSync(name + '.says') : 'result of ' + name + '\\n');
})();
`;

export const agent = (name, description, triggers, more = {}) => ({
  name,
  description,
  triggers,
  run: { command: ['node', 'worker.cjs', name] },
  ...more,
});

export const agents = [
  agent('coder', 'Implements features and fixes bugs in source code.', ['implement', 'fix']),
  agent('reviewer', 'Reviews diffs and pull requests.', ['review']),
  agent('writer', 'Writes documentation and guides.', ['document']),
];

export const single = 'review the parser';
export const chain = 'implement the parser, then review it, then document it';
export const independent = 'review the parser and document the lexer';
export const unfit = 'bake sourdough bread tomorrow';

/** A project whose three agents are real programs that record their calls. */
export function workshop(files = {}, settings = {}) {
  const place = project({ 'agents.yaml': { discover: false, agents, ...settings }, 'worker.cjs': worker, ...files });
  const path = (name) => join(place.cwd, name);
  const read = (name) => (existsSync(path(name)) ? readFileSync(path(name), 'utf8') : '');
  return {
    ...place,
    path,
    read,
    write: (more) => writeFiles(place.cwd, more),
    calls: () => read('calls').split('\n').filter(Boolean),
    trusted: (...args) => place.cli([...args, '--trust']),
    json: async (...args) => (await place.cli([...args, '--trust', '--json'])).json(),
  };
}
