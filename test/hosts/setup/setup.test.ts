import { chmodSync, existsSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { expect, test } from 'vitest';
import { append, nodeAt, remove, treeOf } from '../../../src/hosts/setup/json-text.ts';
import { bin, project, repository, scratch, writeFiles } from '../../support/sandbox.ts';

function home(files = {}, env = {}) {
  const place = project({}, env);
  const path = (name) => join(place.env.HOME, name);
  writeFiles(place.env.HOME, files);
  const read = (name) => readFileSync(path(name), 'utf8');
  const setup = (...args) => place.cli(['setup', ...args, '--json']);
  return { ...place, path, read, setup };
}

const gemini = `{
    // Mine.
    "theme": "dark", /* really */
    "mcpServers": {},
    "hooks": {
        "BeforeAgent": [
            { "hooks": [{ "type": "command", "command": "mine" }] } // First.
        ]
    }
}
`;
const codex = '# Mine.\nmodel = "m"\n\n[mcp_servers.mine]\ncommand = "mine" # Really.\n\n# The end.\n';

test.each([
  ['gemini', '.gemini/settings.json', gemini],
  ['gemini', '.gemini/settings.json', `\ufeff${gemini.replaceAll('\n', '\r\n')}`],
  ['gemini', '.gemini/settings.json', '{}\n'],
  ['codex', '.codex/config.toml', codex],
  ['codex', '.codex/config.toml', codex.replaceAll('\n', '\r\n').trimEnd()],
  ['codex', '.codex/hooks.json', '{"hooks":{"Stop":[]}}'],
  ['pi', '.pi/agent/settings.json', '{\n\t"packages": ["npm:other"]\n}'],
])('%s: setting up and undoing are repeatable, and leave %s as it was (%#)', async (host, file, text) => {
  const { read, setup, path } = home({ [file]: text });
  expect((await setup(host)).json().changed).toContain(path(file));
  expect(read(file)).not.toBe(text);
  expect((await setup(host)).json().changed).toEqual([]);
  expect((await setup(host, '--undo')).code).toBe(0);
  expect(read(file)).toBe(text);
  expect((await setup(host, '--undo')).json().changed).toEqual([]);
});

test.each(['claude', 'codex', 'gemini', 'pi'])('%s: undoing leaves no file in a home that had none', async (host) => {
  const { env, setup } = home();
  const files = () =>
    readdirSync(env.HOME, { recursive: true, withFileTypes: true }).filter((entry) => !entry.isDirectory());
  await setup(host);
  expect(files()).not.toEqual([]);
  expect((await setup(host)).json().changed).toEqual([]);
  await setup(host, '--undo');
  expect(files()).toEqual([]);
});

test("puts its hook after the user's, and keeps what the user adds later", async () => {
  const file = '.gemini/settings.json';
  const { env, read, setup } = home({ [file]: gemini });
  await setup('gemini');
  const { hooks, mcpServers } = parse(read(file));
  expect(hooks.BeforeAgent.map((group) => group.hooks[0].command)).toEqual([
    'mine',
    `node '${bin}' hook --host gemini`,
  ]);
  expect(mcpServers.routeslip.args).toEqual([bin, 'mcp']);
  writeFiles(env.HOME, { [file]: read(file).replace('"SessionStart": [', '"SessionStart": [{ "hooks": [] },') });
  await setup('gemini', '--undo');
  expect(parse(read(file)).hooks).toEqual({ ...parse(gemini).hooks, SessionStart: [{ hooks: [] }] });
});

test('replaces the entries of an install that has moved', async () => {
  const { env, read, setup } = home({ '.codex/config.toml': codex });
  await setup('codex');
  const files = ['.codex/config.toml', '.codex/hooks.json'];
  const current = files.map(read);
  for (const file of files) writeFiles(env.HOME, { [file]: read(file).replaceAll(repository, '/old/') });
  await setup('codex');
  expect(files.map(read)).toEqual(current);
  expect(Object.keys(parseToml(current[0]).mcp_servers)).toEqual(['mine', 'routeslip']);
});

test('writes through a link and keeps the mode', async () => {
  const { path, read, setup } = home({ 'dotfiles/gemini.json': gemini, '.gemini/keep': '' });
  chmodSync(path('dotfiles/gemini.json'), 0o664);
  symlinkSync('../dotfiles/gemini.json', path('.gemini/settings.json'));
  await setup('gemini');
  expect(lstatSync(path('.gemini/settings.json')).isSymbolicLink()).toBe(true);
  expect(statSync(path('dotfiles/gemini.json')).mode & 0o777).toBe(0o664);
  expect(read('dotfiles/gemini.json')).toContain('routeslip');
});

test('honours CLAUDE_CONFIG_DIR and CODEX_HOME', async () => {
  const moved = { CLAUDE_CONFIG_DIR: scratch(), CODEX_HOME: scratch() };
  const { env, setup } = home({}, moved);
  await setup('claude');
  await setup('codex');
  expect(existsSync(join(moved.CLAUDE_CONFIG_DIR, 'skills/routeslip/dist/cli/routeslip.cjs'))).toBe(true);
  expect(readdirSync(moved.CODEX_HOME)).toEqual(['config.toml', 'hooks.json']);
  expect(readdirSync(env.HOME)).toEqual([]);
});

test.each([
  ['gemini', '.gemini/settings.json', '{\n"a": }', 'not valid JSON (line 2)'],
  ['gemini', '.gemini/settings.json', '{"hooks": []}', '"hooks" is not an object'],
  ['gemini', '.gemini/settings.json', '{"mcpServers": {"routeslip": {"url": "u"}}}', 'of its own'],
  ['pi', '.pi/agent/settings.json', Buffer.from('{}', 'utf16le').toString(), 'not UTF-8'],
  ['codex', '.codex/config.toml', 'model = ', 'not valid TOML'],
  ['codex', '.codex/config.toml', 'mcp_servers = { mine = { command = "mine" } }', 'not written as'],
  ['claude', '.claude/skills/routeslip/SKILL.md', 'Mine.', 'not made by routeslip'],
])('%s: refuses %s holding %j, and changes nothing', async (host, file, text, cause) => {
  const { path, read, setup } = home({ [file]: text });
  const { code, stderr } = await setup(host);
  expect([code, stderr]).toEqual([2, expect.stringContaining(cause)]);
  expect(read(file)).toBe(text);
  expect(readdirSync(path(`${file}/..`))).toHaveLength(1);
});

test("the plugin has the package's version, and its commands are not discovered", async () => {
  const versionIn = (file) => JSON.parse(readFileSync(join(repository, file), 'utf8')).version;
  expect(versionIn('.claude-plugin/plugin.json')).toBe(versionIn('package.json'));
  const { cli, setup } = home();
  const before = (await cli(['agents', '--json'])).json();
  await setup('claude');
  expect((await cli(['agents', '--json'])).json()).toEqual(before);
});

test('removing a member undoes appending it, however the JSON is laid out', () => {
  const gap = fc.constantFrom('', ' ', '\n  ', '\r\n\t', ' // a, }\n', ' /* b, */ ');
  const layouts = fc.tuple(fc.array(gap, { minLength: 4, maxLength: 4 }), fc.constantFrom('', ','));
  const property = fc.property(layouts, ([[first, second, third, fourth], comma]) => {
    const text = `{${first}"a":${second}[1]${third}${comma}${fourth}}`;
    const edited = append(text, treeOf(text), { b: [2] }, 'new');
    expect(parse(edited)).toEqual({ a: [1], new: { b: [2] } });
    expect(remove(edited, nodeAt(edited, ['new']))).toBe(text);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
