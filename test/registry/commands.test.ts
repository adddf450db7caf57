import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadRegistry } from '../../src/registry/load.ts';
import { locate } from '../../src/registry/place.ts';
import { inTerminal } from '../support/pty.ts';
import { project } from '../support/sandbox.ts';
import { definition, installPlugins } from './support.ts';

const agents = [{ name: 'lint', description: 'Lints \x1b[31mcode', run: { command: ['node', 'lint.js'] } }];

test('init writes the packaged agents, tied to the schema, and never overwrites', async () => {
  const { cwd, cli } = project();
  const file = join(cwd, 'agents.yaml');
  expect((await cli(['init', '--json'])).json()).toMatchObject({ file });
  const text = readFileSync(file, 'utf8');
  const schema = JSON.parse(readFileSync(new URL(/^# yaml-language-server: \$schema=(.+)/.exec(text)[1]), 'utf8'));
  expect(schema.properties.agents.items.properties).toHaveProperty('triggers');
  expect((await cli(['agents', '--json'])).json().agents.filter((agent) => agent.file === file)).toHaveLength(10);

  expect(await cli(['init'])).toMatchObject({ code: 2, stderr: expect.stringContaining('already exists') });
  expect(readFileSync(file, 'utf8')).toBe(text);
});

test('trust shows what may run, and can be withdrawn', async () => {
  const { cli } = project({ 'agents.yaml': { agents } });
  const trusted = async () => (await cli(['trust', '--show', '--json'])).json().trusted;
  expect(await trusted()).toBe(false);
  expect((await cli(['trust'])).stdout).toContain('lint\n    run: {"command":["node","lint.js"]}');
  expect(await trusted()).toBe(true);
  await cli(['trust', '--revoke']);
  expect(await trusted()).toBe(false);
});

test('agents lists, filters and keeps escape codes off the terminal', async () => {
  const { cwd, cli } = project({ 'agents.yaml': { agents } });
  expect((await cli(['agents', '--json'])).json()).toMatchObject({
    agents: [{ name: 'lint', kind: 'agent', file: join(cwd, 'agents.yaml') }],
    problems: [],
  });
  expect((await cli(['agents', 'LINTS'])).stdout).toContain('Lints code');
  expect((await cli(['agents', 'deploy', '--json'])).json().agents).toEqual([]);
});

test('a bad file gives one line and no stack trace', async () => {
  const { cwd, cli } = project({ 'agents.yaml': 'agnets: []\n' });
  const { code, stderr } = await cli(['agents']);
  expect(code).toBe(2);
  expect(stderr).toBe(`error: ${join(cwd, 'agents.yaml')}:1: agnets is not a known key. Did you mean "agents"?\n`);
});

test('examples kept at the same moment are all kept', async () => {
  const { cwd, cli } = project({ 'agents.yaml': { agents } });
  const requests = ['one', 'two', 'three', 'four'];
  await Promise.all(requests.map((request) => cli(['correct', 'lint', '--request', request, '--keep'])));
  const [{ examples }] = JSON.parse(readFileSync(join(cwd, 'agents.yaml'), 'utf8')).agents;
  expect(examples.sort()).toEqual(requests.sort());
});

test('init offers preferences at a terminal, and takes them as flags', async () => {
  const settingsOf = async ({ cwd, env }) => (await loadRegistry(locate({ cwd, env }))).settings;
  const asked = project();
  const command = { 'commands/c.md': 'C' };
  installPlugins(asked.env.HOME, { alpha: command, beta: command, gamma: command });
  const terminal = inTerminal(asked, ['init']);
  await terminal.answer('preferences now? [y/n] ', 'y');
  await terminal.answer('never › ', 'a');
  await terminal.answer('was chosen? [y/n] ', 'n');
  await terminal.answer('Enter for none) ', '9\r');
  await terminal.answer('Enter for none) ', '3, alpha\r');
  await terminal.answer('Enter for none) ', '2\r');
  await terminal.answer('Download it now? [y/n] ', 'n');
  expect(await terminal.exited).toBe(0);
  const chosen = { routingMode: 'ask', priorityOrder: ['gamma', 'alpha'], excludePlugins: ['beta'] };
  expect(await settingsOf(asked)).toMatchObject({ ...chosen, showReasoning: false });

  const flagged = project();
  await flagged.cli(['init', '--routing-mode', 'ask', '--prefer', 'gamma', '--prefer', 'alpha', '--exclude', 'beta']);
  expect(await settingsOf(flagged)).toMatchObject(chosen);
});

test('agents groups and filters by capability, and reports what it skipped', async () => {
  const { cli } = project({
    'agents.yaml': 'agents: []',
    '.claude/skills/sql/SKILL.md': definition('sql', 'Tunes SQL queries and tests them.'),
    '.claude/agents/e2e.md': definition('e2e', 'Runs browser tests.'),
    '.claude/commands/haiku.md': 'Writes a haiku.',
    '.claude/commands/empty.md': '',
  });
  const { stdout, code } = await cli(['agents']);
  expect(code).toBe(0);
  expect(stdout).toMatch(/^testing\n {2}e2e .*\n\ndatabase\n {2}sql .*\n\nother\n {2}haiku .*\n\n.*empty\.md: Skipped/);
  const names = async (...flags) => (await cli(['agents', '--json', ...flags])).json().agents.map(({ name }) => name);
  expect(await names('--capability', 'testing')).toEqual(['sql', 'e2e']);
  expect(await names('--kind', 'command')).toEqual(['haiku']);
});
