import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project } from '../support/sandbox.ts';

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
