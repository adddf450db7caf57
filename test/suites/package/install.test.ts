import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, expect, test } from 'vitest';
import { cleanEnv, repository, scratch, writeFiles } from '../../support/sandbox.ts';

// npm keeps this machine's settings, to reach its registry. routeslip itself gets a cleared environment.
const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_|^NODE_ENV$/.test(name)));
const npm = (cwd, ...args) => execFileSync('npm', args, { cwd, env: inherited, encoding: 'utf8', stdio: 'pipe' });
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, env: cleanEnv(), encoding: 'utf8' });

const gitUrl = `git+${pathToFileURL(repository).href.replace(/\/$/, '')}#${run(repository, 'git', 'rev-parse', 'HEAD').trim()}`;
let tarball = '';

beforeAll(() => {
  const folder = scratch();
  tarball = join(folder, npm(repository, 'pack', '--pack-destination', folder).trim().split('\n').at(-1));
});

function expectItWorks(bin) {
  const shout = { name: 'shout', description: 'Shouts', run: { command: ['sh', '-c', 'echo HELLO'] } };
  const cwd = writeFiles(scratch(), { 'agents.yaml': { agents: [shout] } });
  const done = JSON.parse(run(cwd, bin, 'run', 'shout something', '--trust', '--json'));
  expect([done.status, done.steps[0].output.trim()]).toEqual(['completed', 'HELLO']);
  expect(JSON.parse(run(scratch(), bin, 'route', 'review this diff', '--json')).steps[0].agent).toBe('code-reviewer');
}

const program = `
import { createCoordinator, type Run } from 'routeslip';
const agents = [{ name: 'greeter', description: 'Greets people', run: async () => 'hello' }];
const coordinator = await createCoordinator({ agents, store: 'runs.db' });
const run: Run = await coordinator.submit('greet people');
console.log(run.steps[0]?.output);
await coordinator.close();
`;

test.each([
  ['a tarball', () => tarball],
  ['a git URL', () => gitUrl],
])('installs into a project from %s, with its command, library and types', (_, source) => {
  const cwd = writeFiles(scratch(), { 'package.json': { type: 'module' }, 'use.ts': program });
  npm(cwd, 'install', source());
  expectItWorks(join(cwd, 'node_modules/.bin/routeslip'));

  const types = ['--types', 'node', '--typeRoots', join(repository, 'node_modules/@types')];
  run(cwd, join(repository, 'node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', ...types, 'use.ts');
  expect(run(cwd, 'node', 'use.js')).toBe('hello\n');
});

// For a git URL, npm runs a second global install into the same folder as the first, and on a busy machine they can clash.
test.each([
  ['a tarball', () => [tarball]],
  ['a git URL', () => ['--install-links', gitUrl]],
])('installs globally from %s', { retry: 1 }, (_, source) => {
  const prefix = scratch();
  npm(scratch(), 'install', '--global', '--prefix', prefix, ...source());
  expectItWorks(join(prefix, 'bin/routeslip'));
});
