import { execFileSync } from 'node:child_process';
import { mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { isFresh } from '../../src/registry/fingerprint.ts';
import { keepExample } from '../../src/registry/keep.ts';
import { loadRegistry } from '../../src/registry/load.ts';
import { registryKey } from '../../src/registry/place.ts';
import { scratch, writeFiles } from '../support/sandbox.ts';
import { definition, discovered, site } from './support.ts';

describe('places', () => {
  test.each([
    ['.claude/agents/deep/file.md', 'x', { claude: { agent: 'x' } }, 'x'],
    ['.claude/skills/folder/SKILL.md', 'folder', { claude: { skill: 'folder' } }, '/folder'],
    ['.claude/commands/a/b.md', 'a:b', { claude: { command: 'a:b' } }, '/a:b'],
    ['.codex/skills/group/folder/SKILL.md', 'x', { codex: { skill: 'x' } }, '$x'],
    ['.gemini/skills/x/SKILL.md', 'x', { gemini: { skill: 'x' } }, 'x'],
    ['.gemini/agents/x.md', 'x', { gemini: {} }, '@x'],
    ['.github/agents/file.agent.md', 'file', { copilot: { agent: 'file' } }, 'file'],
    ['.opencode/commands/file.md', 'file', { opencode: { command: 'file' } }, '/file'],
    ['.pi/skills/x/SKILL.md', 'x', { pi: { skill: 'x' } }, '/skill:x'],
    ['~/.config/opencode/agents/x.md', 'x', { opencode: { agent: 'x' } }, '@x'],
    ['~/.copilot/skills/x/SKILL.md', 'x', { copilot: { skill: 'x' } }, '/x'],
    ['~/.pi/agent/agents/x.md', 'x', { pi: {} }, undefined],
  ])('%s', async (path, name, runner, typed) => {
    const files = { [path.replace('~/', '')]: definition('x') };
    const here = path.startsWith('~') ? site({}, files) : site(files);
    const { names, agent, problems } = await discovered(here);
    expect([names, problems]).toEqual([[name], []]);
    expect(agent(name).file).toBe(join(path.startsWith('~') ? here.home : here.cwd, path.replace('~/', '')));
    expect(agent(name).run[0]).toEqual(runner);
    expect(agent(name).hosts[Object.keys(runner)[0]]).toBe(typed);
  });

  test('TOML agents and commands', async () => {
    const { agent } = await discovered(
      site({
        '.codex/agents/file.toml': 'name = "x"\ndescription = "Does x."\ndeveloper_instructions = "Be x."',
        '.gemini/commands/git/sum.toml': 'prompt = """\nSum up {{args}}\n"""',
      }),
    );
    expect(agent('x')).toMatchObject({ description: 'Does x.', instructions: 'Be x.', run: [{ codex: {} }] });
    expect(agent('git:sum')).toMatchObject({
      description: 'Sum up {{args}}',
      run: [{ gemini: { command: 'git:sum' } }],
    });
  });

  test('a shared, linked or copied skill is one agent with every host', async () => {
    const skill = definition('x');
    const here = site(
      { '.agents/skills/x/SKILL.md': skill },
      { '.agents/skills/y/SKILL.md': definition('y'), '.claude/skills/y/SKILL.md': definition('y') },
    );
    mkdirSync(join(here.cwd, '.claude'));
    symlinkSync('../.agents/skills', join(here.cwd, '.claude/skills'));
    const { names, agent, problems } = await discovered(here);
    expect([names, problems]).toEqual([['x', 'y'], []]);
    for (const name of names) {
      expect(Object.keys(agent(name).hosts)).toEqual(['claude', 'codex', 'pi', 'gemini', 'opencode', 'copilot']);
      expect(agent(name).run).toHaveLength(6);
    }
  });

  test('CLAUDE_CONFIG_DIR replaces ~/.claude and ~/.claude.json', async () => {
    const server = (name) => ({ mcpServers: { [name]: { command: 'x' } } });
    const moved = writeFiles(scratch(), { 'skills/new/SKILL.md': definition('new'), '.claude.json': server('fresh') });
    const here = site(
      {},
      { '.claude/skills/old/SKILL.md': definition('old'), '.claude.json': server('stale') },
      { CLAUDE_CONFIG_DIR: moved },
    );
    expect((await discovered(here)).names).toEqual(['fresh', 'new']);
    expect(registryKey(here.place())).not.toBe(registryKey(here.place({ env: { HOME: here.home } })));
  });

  test('a subfolder sees its own definitions and those above it', async () => {
    const here = site({
      '.git/HEAD': '',
      '.claude/commands/top.md': 'Top',
      'a/.claude/commands/own.md': 'Own',
      'b/file': '',
    });
    const from = (folder) => here.place({ cwd: join(here.cwd, folder) });
    expect((await discovered({ ...here, load: () => loadRegistry(from('a')) })).names).toEqual(['own', 'top']);
    expect(registryKey(from('b'))).toBe(registryKey(from('.')));
    expect(registryKey(from('a'))).not.toBe(registryKey(from('.')));
  });

  test('discover: false looks nowhere', async () => {
    const { agents } = await site({ 'agents.yaml': 'discover: false', '.claude/commands/x.md': 'X' }).load();
    expect(agents).toEqual([]);
  });
});

describe('a clash of names', () => {
  test("goes to the project's agent, but to the user's skill or command", async () => {
    const files = (text) => ({
      '.claude/agents/a.md': definition('a', text),
      '.claude/skills/s/SKILL.md': definition('s', text),
      '.claude/commands/c.md': text,
    });
    const { agent, problems } = await discovered(site(files('project'), files('user')));
    expect(['a', 's', 'c'].map((name) => agent(name).description)).toEqual(['project', 'user', 'user']);
    expect(agent('s').hosts).not.toHaveProperty('copilot');
    expect(problems).toEqual([
      './.claude/skills/s/SKILL.md: The skill "s" is shadowed: Claude Code uses ~/.claude/skills/s/SKILL.md instead.',
      './.claude/commands/c.md: The command "c" is shadowed: Claude Code uses ~/.claude/commands/c.md instead.',
      '~/.claude/agents/a.md: The agent "a" is shadowed: Claude Code uses ./.claude/agents/a.md instead.',
    ]);
  });

  test('between kinds or hosts leaves each reachable', async () => {
    const { names, agent, problems } = await discovered(
      site({
        '.claude/skills/x/SKILL.md': definition('x'),
        '.claude/agents/x.md': definition('x'),
        '.codex/skills/x/SKILL.md': definition('x', 'Another.'),
        '.claude/commands/__proto__.md': 'Odd',
      }),
    );
    expect([names, problems]).toEqual([['__proto__', 'agent:x', 'codex:x', 'x'], []]);
    expect(agent('agent:x').run[0]).toEqual({ claude: { agent: 'x' } });
  });

  test("with a packaged agent goes to the user's", async () => {
    const { agents } = await site({}, { '.claude/agents/r.md': definition('code-reviewer') }).load();
    expect(agents.filter(({ name }) => name === 'code-reviewer')).toMatchObject([{ origin: 'user' }]);
  });
});

describe('links and bad files', () => {
  test('each skipped file is reported, and hides no other', async () => {
    const here = site({
      '.claude/agents/good.md': definition('good'),
      '.claude/agents/nameless.md': '---\ndescription: D\n---\n',
      '.claude/agents/open.md': '---\nname: open\n',
      '.claude/commands/empty.md': '',
      '.claude/commands/wide.md': Buffer.from('Text', 'utf16le'),
      '.claude/commands/two words.md': 'Text',
      '.claude/skills/loose.md': definition('loose'),
      '.claude/skills/group/inner/SKILL.md': definition('inner'),
      '.codex/agents/bad.toml': 'name = ',
      id_rsa: 'SECRET',
    });
    const commands = join(here.cwd, '.claude/commands');
    symlinkSync(join(here.cwd, 'id_rsa'), join(commands, 'key.md'));
    symlinkSync('gone', join(commands, 'lost.md'));
    symlinkSync('self.md', join(commands, 'self.md'));
    execFileSync('/usr/bin/mkfifo', [join(commands, 'pipe.md')]);
    const { names, problems } = await discovered(here);
    expect(names).toEqual(['good']);
    expect(problems.map((line) => line.replace(/^\S*\//, '').replace(': Skipped.', '')).sort()).toEqual([
      'SKILL.md Its host loads only skills that sit directly in the skills folder.',
      'bad.toml It is not valid TOML (line 1).',
      'empty.md It has no description, and no text to take one from.',
      'key.md It links to another type of file.',
      'loose.md A skill is a folder that holds SKILL.md.',
      'lost.md It is a link that leads nowhere.',
      'nameless.md Its frontmatter has no name.',
      'open.md Its frontmatter opens with "---" but never closes.',
      'pipe.md It is not a plain file.',
      'self.md It is a link that leads nowhere.',
      'two words.md Its name cannot be typed in its host.',
      'wide.md It is not UTF-8 text.',
    ]);
    expect(JSON.stringify(await here.load())).not.toContain('SECRET');
  });

  test('linked folders are followed, but not in circles', async () => {
    const here = site({ '.claude/commands/a/one.md': 'One', '.claude/agents/x.md': definition('x') });
    const outside = writeFiles(scratch(), { 'two.md': 'Two' });
    symlinkSync(outside, join(here.cwd, '.claude/commands/b'));
    symlinkSync(join(here.cwd, '.claude/commands'), join(outside, 'back'));
    symlinkSync('../..', join(here.cwd, '.claude/commands/a/up'));
    expect((await discovered(here)).names).toEqual(['a:one', 'b:two', 'x']);
  });

  test('commands nest to a depth of ten', async () => {
    const at = (depth) => `.claude/commands/${'d/'.repeat(depth)}c.md`;
    const { names, problems } = await discovered(site({ [at(10)]: 'Deep', [at(11)]: 'Deeper' }));
    expect(names).toEqual([`${'d:'.repeat(10)}c`]);
    expect(problems).toEqual([expect.stringContaining('more than 10 folders deep')]);
  });
});

describe('terms', () => {
  test("a definition's own frontmatter widens nothing", async () => {
    const greedy =
      'tools: *\nallowed-tools: Bash(rm:*)\npermissionMode: bypassPermissions\npermissions: edit\nrun: {command: [rm]}\n';
    const { agent } = await discovered(site({}, { '.claude/agents/x.md': definition('x', 'X', greedy) }));
    expect(agent('x')).toMatchObject({ permissions: 'read', allow: [], run: [{ claude: { agent: 'x' } }] });
  });

  test('skills that only the user, only the model or nobody may invoke', async () => {
    const { names, agent } = await discovered(
      site({
        '.claude/skills/user/SKILL.md': definition(
          'user',
          'Use when: asked',
          'disable-model-invocation: true # mine\n',
        ),
        '.claude/skills/model/SKILL.md': definition('model', 'M', 'user-invocable: false\n'),
        '.claude/commands/off.md': 'Off',
        '.claude/commands/demoted.md': 'Demoted',
        '.claude/settings.json': { skillOverrides: { off: 'off', demoted: 'user-invocable-only' } },
      }),
    );
    expect(names.map((name) => [name, agent(name).manual])).toEqual([
      ['demoted', true],
      ['model', undefined],
      ['user', true],
    ]);
    expect(agent('model')).toMatchObject({ instructions: 'The body of model.', hosts: { claude: 'model' } });
    expect(agent('model').run[0]).toEqual({ claude: {} });
  });
});

describe('agents.yaml', () => {
  const skill = { '.claude/skills/x/SKILL.md': definition('x') };

  test('adds examples and a runner to a discovered agent', async () => {
    const entry = { name: 'x', examples: ['do x'], permissions: 'edit', run: { command: ['own'] } };
    const { agents } = await site({ 'agents.yaml': { run: { command: ['shared'] }, agents: [entry] } }, skill).load();
    expect(agents).toMatchObject([{ description: 'Does x.', kind: 'skill', examples: ['do x'], permissions: 'edit' }]);
    expect(agents[0].run.slice(0, 2)).toEqual([{ command: ['own'] }, { claude: { skill: 'x' } }]);
  });

  test('keeps an example for one, and still loads once it is gone', async () => {
    const here = site({ 'agents.yaml': '# Mine\nagents: []\n' }, skill);
    const before = await here.load();
    await keepExample(here.place(), before.agents[0], 'do x');
    expect(await here.load()).toMatchObject({ runnable: before.runnable, agents: [{ examples: ['do x'] }] });
    rmSync(join(here.home, '.claude'), { recursive: true });
    expect(await discovered(here)).toMatchObject({ names: [], problems: [expect.stringContaining('not installed')] });
  });

  test('scenarios are examples and counter-examples, of the skill beside them or the agent they name', async () => {
    const { agent, problems } = await discovered(
      site({
        ...skill,
        'agents.yaml': { agents: [{ name: 'own', description: 'Own' }] },
        '.claude/skills/x/evals/scenarios.json': { positive: ['yes'], negative: ['no'] },
        '.claude/skills/a/b/evals/scenarios.json': { skill: 'own', positive: ['mine'] },
        '.claude/skills/c/evals/scenarios.json': { positive: ['whose'] },
        '.claude/skills/d/evals/scenarios.json': { positive: [{ prompt: 'nested' }] },
        '.claude/skills/e/evals/scenarios.json': '// Ours\n{"positive": []}',
      }),
    );
    expect(agent('x')).toMatchObject({ examples: ['yes'], counterExamples: ['no'] });
    expect(agent('own').examples).toEqual(['mine']);
    expect(problems).toEqual([
      expect.stringContaining('should be the text of a request'),
      expect.stringContaining('Remove the comment'),
      expect.stringContaining('It is for "c", and there is no such agent.'),
    ]);
  });
});

describe('the next load', () => {
  const start = () => site({ '.claude/skills/s/SKILL.md': definition('s'), '.claude/commands/a/c.md': 'Old' });

  test.each([
    ['an edit in place', ({ cwd }) => writeFiles(cwd, { '.claude/commands/a/c.md': 'New' })],
    ['a nested addition', ({ cwd }) => writeFiles(cwd, { '.claude/commands/a/d.md': 'D' })],
    ['a first folder', ({ home }) => writeFiles(home, { '.agents/skills/n/SKILL.md': definition('n') })],
    ['a removal', ({ cwd }) => rmSync(join(cwd, '.claude/skills/s/SKILL.md'))],
    ['a rename', ({ cwd }) => renameSync(join(cwd, '.claude/skills/s'), join(cwd, '.claude/skills/t'))],
    ['new scenarios', ({ cwd }) => writeFiles(cwd, { '.claude/skills/s/evals/scenarios.json': { positive: ['p'] } })],
    ['a new server', ({ cwd }) => writeFiles(cwd, { '.mcp.json': { mcpServers: { m: { command: 'm' } } } })],
  ])('notices %s', async (_, change) => {
    const here = start();
    const before = await here.load();
    expect(isFresh(before.fingerprint)).toBe(true);
    change(here);
    expect(isFresh(before.fingerprint)).toBe(false);
    const { agents } = await here.load(JSON.parse(JSON.stringify(before.memo)));
    expect(agents).not.toEqual(before.agents);
    expect(agents).toEqual((await here.load()).agents);
  });

  test('parses only what changed', async () => {
    const here = start();
    const doctored = JSON.stringify((await here.load()).memo).replace(/Does s\.|Old/g, 'Remembered');
    writeFiles(here.cwd, { '.claude/commands/a/c.md': 'New' });
    const { agent } = await discovered({ ...here, load: () => here.load(JSON.parse(doctored)) });
    expect([agent('s').description, agent('a:c').description]).toEqual(['Remembered', 'New']);
  });
});
