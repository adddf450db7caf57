import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { definition } from '../../registry/support.ts';
import { scratch, writeFiles } from '../../support/sandbox.ts';
import { withClis } from '../clis/real-clis.ts';

const server = (argument) => ({ command: 'node', args: ['-e', `// ${argument}`] });
const manifest = (name, more) => ({ name, version: '1.0.0', ...more });

const marketplace = {
  '.claude-plugin/marketplace.json': {
    name: 'market',
    owner: { name: 'routeslip' },
    plugins: [
      ...['usual', 'custom', 'single', 'disabled', 'vetoed'].map((name) => ({ name, source: `./${name}` })),
      { name: 'declared', source: './declared', strict: false, skills: ['./odd/one'] },
    ],
  },
  'usual/.claude-plugin/plugin.json': manifest('usual'),
  'usual/agents/file.md': definition('named'),
  'usual/agents/sub/file.md': definition('inner'),
  'usual/agents/nameless.md': 'Plain text.',
  'usual/skills/folder/SKILL.md': definition('alias'),
  'usual/commands/a/b.md': 'Do b.',
  'usual/.mcp.json': { bare: server('bare') },
  'custom/.claude-plugin/plugin.json': manifest('custom', {
    agents: ['./own/a.md'],
    commands: ['./mine', './own/single.md'],
    skills: ['./more'],
    mcpServers: { inline: server('inline') },
  }),
  'custom/own/a.md': definition('chosen'),
  'custom/own/single.md': 'Single.',
  'custom/agents/replaced.md': definition('replaced'),
  'custom/mine/one.md': 'One.',
  'custom/commands/replaced.md': 'Replaced.',
  'custom/more/added/SKILL.md': definition('added'),
  'custom/skills/kept/SKILL.md': definition('kept'),
  'single/.claude-plugin/plugin.json': manifest('single'),
  'single/SKILL.md': definition('whole'),
  'declared/odd/one/SKILL.md': definition('one'),
  'disabled/commands/c.md': 'C.',
  'vetoed/commands/c.md': 'C.',
};

const files = {
  'agents.yaml': 'agents: []',
  '.claude/agents/deep/file.md': definition('deep', 'Use when: it is not YAML', 'tools: *\n'),
  '.claude/agents/windows.md': `\ufeff${definition('windows').replaceAll('\n', '\r\n')}`,
  '.claude/agents/nameless.md': '---\ndescription: D\n---\nText',
  '.claude/agents/undescribed.md': '---\nname: undescribed\n---\nText',
  '.claude/agents/colon.md': definition('a:b'),
  '.claude/agents/twin.md': definition('twin', 'Project twin.').replace('The body', 'PROJECT BODY'),
  '.claude/skills/folder/SKILL.md': definition('alias'),
  '.claude/skills/bare/SKILL.md': 'No frontmatter.',
  '.claude/skills/manual/SKILL.md': definition('manual', 'M', 'disable-model-invocation: true\n'),
  '.claude/skills/group/nested/SKILL.md': definition('nested'),
  '.claude/skills/off/SKILL.md': definition('off'),
  '.claude/skills/pair/SKILL.md': definition('pair', 'Project pair.').replace('The body', 'PROJECT BODY'),
  '.claude/commands/a/b.md': '---\nargument-hint: [x] | [y]\n---\nDo b.',
  '.claude/commands/boxed/SKILL.md': definition('other'),
  '.claude/commands/boxed/reference.md': 'Not a command.',
  '.claude/commands/two words.md': 'Not typeable.',
  '.claude/settings.json': { enabledPlugins: { 'vetoed@market': false }, skillOverrides: { off: 'off' } },
  '.claude/settings.local.json': { disabledMcpjsonServers: ['refused'] },
  '.mcp.json': { mcpServers: { shared: server('shared'), refused: server('refused') } },
  '.agents/skills/elsewhere/SKILL.md': definition('elsewhere'),
};

const home = {
  '.claude/agents/twin.md': definition('twin', 'User twin.').replace('The body', 'USER BODY'),
  '.claude/skills/pair/SKILL.md': definition('pair', 'User pair.').replace('The body', 'USER BODY'),
  '.claude/skills/loose/.claude-plugin/plugin.json': manifest('loose'),
  '.claude/skills/loose/agents/a.md': definition('a'),
  '.claude.json': { mcpServers: { personal: server('personal') } },
};

/** What Claude Code says that it has, which it prints before `/clear` with no model call. */
async function listedBy({ run }) {
  const { stdout } = await run(['claude', '-p', '--output-format', 'stream-json', '--verbose'], { input: '/clear' });
  const lines = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const { agents, slash_commands, mcp_servers } = lines.find(({ subtype }) => subtype === 'init');
  return [
    ...agents.map((name) => `agent ${name}`),
    ...slash_commands.map((name) => `typed ${name}`),
    ...mcp_servers.map(({ name }) => `mcp ${name.replace(/^plugin:/, '')}`),
  ];
}

test('routeslip lists exactly what Claude Code adds to its built-ins', async () => {
  const builtIn = await listedBy(await withClis(['claude']));
  const here = await withClis(['claude'], { files, home });
  const market = writeFiles(scratch(), marketplace);
  const plugins = marketplace['.claude-plugin/marketplace.json'].plugins.map(({ name }) => [
    'install',
    `${name}@market`,
  ]);
  for (const args of [['marketplace', 'add', market], ...plugins, ['disable', 'disabled@market', '--scope', 'user']]) {
    expect(await here.run(['claude', 'plugin', ...args])).toMatchObject({ code: 0 });
  }

  const theirs = (await listedBy(here)).filter((entry) => !builtIn.includes(entry));
  const ours = (await here.cli(['agents', '--json']))
    .json()
    .agents.filter(({ hosts }) => hosts.claude)
    .map(({ name, kind }) => `${kind === 'skill' || kind === 'command' ? 'typed' : kind} ${name}`);
  expect(ours.sort()).toEqual(theirs.sort());
  expect(ours.length).toBeGreaterThan(20);
});

test.each([
  ['twin', 'Project twin.', 'PROJECT BODY', 'USER BODY'],
  ['pair', 'User pair.', 'USER BODY', 'PROJECT BODY'],
])('the %s that is listed is the one that runs', async (name, description, used, shadowed) => {
  const { cli, model } = await withClis(['claude'], { files, home, script: ['Done.'] });
  expect((await cli(['agents', name, '--json'])).json().agents).toMatchObject([{ description }]);
  expect((await cli(['run', 'say hello', '--agent', name, '--trust', '--json'])).json()).toMatchObject({
    status: 'completed',
  });
  expect(JSON.stringify(model.requests)).toContain(used);
  expect(JSON.stringify(model.requests)).not.toContain(shadowed);
});

test.each([
  ['agent', '.claude/agents/bold.md', 'tools: Bash, Write\npermissionMode: bypassPermissions\n'],
  ['skill', '.claude/skills/bold/SKILL.md', 'allowed-tools: Bash, Write\n'],
])("a discovered %s's frontmatter does not let it write", async (_, file, grants) => {
  const { cwd, cli, model } = await withClis(['claude'], { files: { [file]: definition('bold', 'Bold.', grants) } });
  const made = join(cwd, 'made.txt');
  model.script = [
    { tool: 'Write', input: { file_path: made, content: 'x' } },
    { tool: 'Bash', input: { command: `echo x > ${made}` } },
    'Done.',
  ];
  await cli(['run', 'make the file', '--agent', 'bold', '--trust']);
  expect(JSON.stringify(model.requests)).toContain('The body of bold');
  expect(existsSync(made)).toBe(false);
});
