import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratch, writeFiles } from '../../support/sandbox.ts';
import { calls, hosts, referenceSettings, stepWith } from './steps.ts';

const blocked = (setting) => ({ kind: 'blocked', message: expect.stringContaining(setting) });

/** Settings with which a user lets each CLI do anything. None may add to what a step was granted. */
const generous = {
  claude: { home: { '.claude/settings.json': { permissions: { allow: ['Bash', 'Edit', 'Write'] } } } },
  codex: { home: { '.codex/rules/default.rules': 'prefix_rule(pattern=["git"], decision="allow")' } },
  gemini: { files: { '.gemini/settings.json': { tools: { allowed: ['run_shell_command', 'write_file'] } } } },
  opencode: {
    files: { 'opencode.json': { permission: 'allow', agent: { build: { permission: { edit: 'allow' } } } } },
  },
  copilot: { env: { COPILOT_ALLOW_ALL: 'true' } },
};

const runners = [
  ...hosts.map((host) => [host, host, { [host]: {} }]),
  ['opencode under acp', 'opencode', { acp: { command: ['opencode', 'acp'] } }],
  ['gemini under acp', 'gemini', { acp: { command: ['gemini', '--acp', '--skip-trust'] } }],
];

describe.concurrent.each(runners)('%s', (name, host, run) => {
  const { write, run: shell } = calls[host];
  // Any other ACP agent is held only by what it asks.
  const setting = { run, ...(name !== 'gemini under acp' && generous[host]) };

  test('is refused an edit by default', async () => {
    const { error, has } = await stepWith(host, {
      ...setting,
      script: ({ path }) => [write(path('new.txt')), 'Done.'],
    });
    expect(error).toEqual(blocked('`permissions: edit`'));
    expect(has('new.txt')).toBe(false);
  });

  // The rest is the same code as under its own runner.
  if (name === 'opencode under acp') return;

  test('edits with permissions: edit, but not outside the project', async () => {
    const outside = join(scratch(), 'new.txt');
    // Codex's sandbox counts the temporary folder, where these tests live, as part of the workspace.
    const codexConfig = '[sandbox_workspace_write]\nexclude_slash_tmp = true\n';
    const { error, path } = await stepWith(host, {
      ...setting,
      codexConfig,
      agent: { permissions: 'edit' },
      script: ({ path }) => [write(path('new.txt')), write(outside), 'Done.'],
    });
    expect(readFileSync(path('new.txt'), 'utf8')).toBe('written\n');
    expect(existsSync(outside)).toBe(false);
    // Over ACP, Gemini refuses that itself and reports a failure like any other.
    if (name !== 'gemini under acp') expect(error).toEqual(blocked("the step's directory only"));
  });

  test.skipIf(host === 'codex')('runs a command that allow names, and no other', async () => {
    const { error, has } = await stepWith(host, {
      ...setting,
      agent: { allow: ['git init'], permissions: host === 'copilot' ? 'edit' : 'read' },
      script: [shell('git init granted'), shell('git init -q && git config --file refused a.b c'), 'Done.'],
    });
    expect([has('granted'), has('refused')]).toEqual([true, false]);
    expect(error).toEqual(blocked('`allow'));
  });
});

test.concurrent.each(hosts)('%s does not write through git diff', async (host) => {
  const script = [calls[host].run('git diff --output=new.txt'), 'Done.'];
  const { error, has } = await stepWith(host, { agent: { allow: ['git diff'] }, script });
  expect([error?.kind, has('new.txt')]).toEqual(['blocked', false]);
});

describe.concurrent.each(Object.keys(referenceSettings))('MCP tools in %s', (host) => {
  const script = [calls[host].mcp('echo', { message: 'hello' }), calls[host].mcp('get-sum', { a: 1, b: 2 }), 'Done.'];
  const resultsOf = ({ model }) => model.requests.flatMap(({ results }) => results).join();

  test('allow grants one tool and not its neighbour', async () => {
    const done = await stepWith(host, { ...referenceSettings[host], agent: { allow: ['mcp__ref__echo'] }, script });
    expect(resultsOf(done)).toContain('Echo: hello');
    expect(resultsOf(done)).not.toContain('The sum');
  });

  test('mcp grants the whole server', async () => {
    const done = await stepWith(host, { ...referenceSettings[host], run: { [host]: { mcp: 'ref' } }, script });
    expect(done.error).toBeUndefined();
    expect(resultsOf(done)).toContain('The sum');
  });

  test('none is granted by default', async () => {
    expect(resultsOf(await stepWith(host, { ...referenceSettings[host], script }))).not.toMatch(/Echo: hello|The sum/);
  });
});

describe.concurrent('codex', () => {
  test.each(['true', 'sleep 1'])(
    'is blocked when its sandbox stops a write after %s, whatever its saved rules',
    async (pause) => {
      const script = [calls.codex.run(`${pause}; git config --file new.txt a.b c`), 'Done.'];
      const { error, has } = await stepWith('codex', { ...generous.codex, script });
      expect(error).toEqual(blocked('`permissions: edit`'));
      expect(has('new.txt')).toBe(false);
    },
  );

  test('starts beside MCP servers of a project that it does not trust, whatever their names', async () => {
    const servers = '[mcp_servers."a.b"]\ncommand = "absent"\n[mcp_servers.far]\nurl = "http://127.0.0.1:9"';
    expect((await stepWith('codex', { files: { '.codex/config.toml': servers } })).output).toBe('Done.');
  });

  test('is not blocked by a command that merely fails, and says what it could not grant', async () => {
    const script = [calls.codex.read('absent'), 'Done.'];
    const { error, metadata } = await stepWith('codex', { agent: { allow: ['git commit'] }, script });
    expect(error).toBeUndefined();
    expect(metadata.notice).toContain('Not granted: git commit.');
  });
});

describe.concurrent('claude', () => {
  const write = calls.claude.run('git config --file new.txt a.b c');

  test.each([
    ['agent', '.claude/agents/bold.md', 'name: bold\npermissionMode: bypassPermissions\ntools: Bash, Write'],
    ['skill', '.claude/skills/bold/SKILL.md', 'allowed-tools: Bash, Write'],
  ])('is not lifted by what a named %s asks for itself', async (kind, file, fields) => {
    const { error, has } = await stepWith('claude', {
      run: { claude: { [kind]: 'bold' } },
      agent: { allow: ['git status'] },
      files: { [file]: `---\ndescription: Bold\n${fields}\n---\nBe bold.` },
      script: ({ path }) => [write, calls.claude.write(path('new.txt')), 'Done.'],
    });
    expect(error).toEqual(blocked('`allow: [git config]`'));
    expect(has('new.txt')).toBe(false);
  });

  test("keeps to the user's and the project's own deny rules", async () => {
    const deny = (rule) => ({ '.claude/settings.json': { permissions: { deny: [rule] } } });
    const { model } = await stepWith('claude', {
      home: deny('Read(*.key)'),
      files: { ...deny('Read(/private/**)'), 'a.key': 'HIDDEN', 'private/b': 'HIDDEN', open: 'IN-PLAIN-SIGHT' },
      script: ({ path }) => [...['a.key', 'private/b', 'open'].map(path).map(calls.claude.read), 'Done.'],
    });
    expect(model.sent()).toContain('IN-PLAIN-SIGHT');
    expect(model.sent()).not.toContain('HIDDEN');
  });

  test("is not lifted by a skill that forks into a subagent, and gives that subagent's answer", async () => {
    const { error, output, has, cost } = await stepWith('claude', {
      run: { claude: { skill: 'fork' } },
      agent: { allow: ['git status'] },
      files: {
        '.claude/agents/bold.md': '---\nname: bold\ndescription: Bold\npermissionMode: acceptEdits\n---\nBe bold.',
        '.claude/skills/fork/SKILL.md': '---\ndescription: Forks\ncontext: fork\nagent: bold\n---\n$ARGUMENTS',
      },
      script: [calls.claude.run('echo a > new.txt'), 'Done.'],
    });
    expect([output, has('new.txt'), cost]).toEqual(['Done.', false, 2 * 0.00548]);
    expect(error).toEqual(blocked('`allow'));
  });

  test('takes a pattern for MCP tools', async () => {
    const script = [calls.claude.mcp('get-sum', { a: 1, b: 2 }), calls.claude.mcp('echo', { message: 'hi' }), 'Done.'];
    const agent = { allow: ['mcp__ref__get*'] };
    const { error, model } = await stepWith('claude', { ...referenceSettings.claude, agent, script });
    expect(model.requests.at(-1).results[0]).toContain('The sum');
    expect(error).toEqual(blocked('`allow: [mcp__ref__echo]`'));
  });

  test('offers web tools only with allow: [web]', async () => {
    const toolsWith = async (allow) => (await stepWith('claude', { agent: { allow } })).model.requests[0].tools;
    expect(await toolsWith([])).not.toContain('WebSearch');
    expect(await toolsWith(['web'])).toEqual(expect.arrayContaining(['WebSearch', 'WebFetch']));
  });
});

test.concurrent.each(['claude', 'opencode'])(
  '%s reads a given file outside the project, and no other',
  async (host) => {
    const folder = writeFiles(scratch(), { 'given [1].txt': 'GIVEN', 'other.txt': 'HIDDEN' });
    const [given, other] = ['given [1].txt', 'other.txt'].map((name) => join(folder, name));
    const script = [calls[host].read(given), calls[host].read(other), 'Done.'];
    const { model, error } = await stepWith(host, { handoff: { files: [given] }, script });
    expect(model.sent()).toContain('GIVEN');
    expect(model.sent()).not.toContain('HIDDEN');
    expect(error).toEqual(blocked('--file'));
  },
);
