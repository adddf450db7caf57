import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { connectedServers } from '../../src/registry/connected.ts';
import { scratch, writeFiles } from '../support/sandbox.ts';
import { definition, discovered, installPlugins, site } from './support.ts';

const command = { 'commands/c.md': 'C' };

describe('plugins', () => {
  test('only the installed version of an enabled plugin is loaded', async () => {
    const here = site({
      '.claude/settings.json': { enabledPlugins: { 'vetoed@market': false } },
      'agents.yaml': 'excludePlugins: excluded',
    });
    const kit = { ...command, 'agents/sub/file.md': definition('a'), 'skills/s/SKILL.md': definition('other') };
    const others = { off: command, unlisted: command, vetoed: command, excluded: command, routeslip: command };
    const folderOf = installPlugins(
      here.home,
      { kit, ...others },
      { 'off@market': false, 'unlisted@market': undefined },
    );
    writeFiles(join(folderOf('kit'), '../0.9.0'), { 'commands/old.md': 'Old', '.orphaned_at': '1' });
    const { names, agent, problems } = await discovered(here);
    expect([names, problems]).toEqual([['kit:c', 'kit:s', 'kit:sub:a'], []]);
    expect(agent('kit:s')).toMatchObject({
      plugin: 'kit',
      run: [{ claude: { skill: 'kit:s' } }],
      hosts: { claude: '/kit:s' },
    });
  });

  test('one installed for another project is left out, and a lost one is reported', async () => {
    const here = site();
    const folderOf = installPlugins(here.home, { ours: command, theirs: command, lost: command });
    const install = (name, projectPath) => [`${name}@market`, [{ installPath: folderOf(name), projectPath }]];
    const plugins = Object.fromEntries([install('ours', here.cwd), install('theirs', scratch()), install('lost')]);
    writeFiles(here.home, { '.claude/plugins/installed_plugins.json': { version: 2, plugins } });
    rmSync(folderOf('lost'), { recursive: true });
    expect(await discovered(here)).toMatchObject({
      names: ['ours:c'],
      problems: [expect.stringContaining('its folder is gone')],
    });
  });

  test('nothing leads outside a plugin', async () => {
    const here = site();
    const outside = writeFiles(scratch(), {
      'x.md': definition('x', 'SECRET'),
      's/SKILL.md': definition('s', 'SECRET'),
    });
    const manifest = { name: 'kit', agents: [join(outside, 'x.md')] };
    const kit = installPlugins(here.home, {
      kit: { ...command, 'shared.md': 'Shared', '.claude-plugin/plugin.json': manifest },
    })('kit');
    symlinkSync(outside, join(kit, 'skills'));
    symlinkSync(join(outside, 'x.md'), join(kit, 'commands/out.md'));
    symlinkSync('../shared.md', join(kit, 'commands/in.md'));
    const { names, problems } = await discovered(here);
    expect(names).toEqual(['kit:c', 'kit:in']);
    expect(problems).toEqual(Array(3).fill(expect.stringContaining('It leads outside its plugin.')));
    expect(JSON.stringify(await here.load())).not.toContain('SECRET');
  });
});

describe('MCP servers', () => {
  const secretive = {
    command: 'SECRET',
    args: ['--key', 'SECRET'],
    env: { KEY: 'SECRET' },
    headers: { key: 'SECRET' },
  };

  function withServers() {
    const here = site({
      '.mcp.json': { mcpServers: { shared: secretive, both: secretive, refused: secretive } },
      '.claude/settings.local.json': { disabledMcpjsonServers: ['refused'] },
      '.gemini/settings.json':
        '{ // Gemini allows this\n "mcpServers": { "shared": { "httpUrl": "https://SECRET.example" } } }',
      '.codex/config.toml':
        '[mcp_servers.shared]\ncommand = "SECRET"\n[mcp_servers.idle]\ncommand = "x"\nenabled = false',
    });
    const docs = { command: 'npx', args: ['-y', '@upstash/context7-mcp', '--api-key', 'SECRET'] };
    writeFiles(here.home, {
      '.claude.json': {
        mcpServers: { docs, both: secretive, off: secretive, routeslip: secretive },
        projects: {
          [here.cwd]: { mcpServers: { local: { url: 'https://SECRET.example' } }, disabledMcpServers: ['off'] },
          '/elsewhere': { mcpServers: { theirs: secretive } },
        },
      },
    });
    const manifest = { name: 'kit', mcpServers: { inline: secretive } };
    installPlugins(here.home, {
      kit: { '.mcp.json': { 'play.wright': secretive }, '.claude-plugin/plugin.json': manifest },
    });
    return here;
  }

  test('come from the user, the project and plugins', async () => {
    const here = withServers();
    const { names, agent, problems } = await discovered(here);
    expect(names).toEqual(['both', 'docs', 'kit:inline', 'kit:play.wright', 'local', 'shared']);
    expect(problems).toEqual([expect.stringMatching(/^~\/.claude.json: The MCP server "both" is shadowed/)]);
    expect(agent('docs')).toMatchObject({ kind: 'mcp', capabilities: ['documentation'], confirm: false });
    expect(agent('shared')).toMatchObject({
      confirm: true,
      run: [{ claude: { mcp: 'shared' } }, { codex: { mcp: 'shared' } }, { gemini: { mcp: 'shared' } }],
    });
    expect(agent('kit:play.wright').run).toEqual([{ claude: { mcp: 'plugin_kit_play_wright' } }]);
    expect(connectedServers(here)).toEqual([
      'local',
      'shared',
      'both',
      'docs',
      'plugin_kit_inline',
      'plugin_kit_play_wright',
    ]);
  });

  test('leave no secret in the registry, even from a broken file', async () => {
    const here = withServers();
    expect(JSON.stringify(await here.load())).not.toContain('SECRET');
    writeFiles(here.cwd, { '.mcp.json': '{"key": SECRET}', '.codex/config.toml': 'key = SECRET' });
    const registry = await here.load();
    expect(registry.problems).toHaveLength(2);
    expect(JSON.stringify(registry)).not.toContain('SECRET');
  });
});

describe('.claude/smart-router.local.md', () => {
  const local = (text) => ({ '.claude/smart-router.local.md': text });
  const text =
    '---\r\nroutingMode: auto # quick\r\npriorityOrder:\r\n  - kit\r\nexcludePlugins:\r\ntheirs: 1\r\n---\r\n# Notes: free\r\n';

  test('sets what agents.yaml does not', async () => {
    expect((await site(local(text)).load()).settings).toMatchObject({ routingMode: 'auto', priorityOrder: ['kit'] });
    const { settings } = await site({ ...local(text), 'agents.yaml': 'routingMode: ask' }).load();
    expect(settings).toMatchObject({ routingMode: 'ask', priorityOrder: ['kit'], excludePlugins: [] });
  });

  test('is refused with its line when wrong', async () => {
    await expect(site(local('---\n\nroutingMode: atuo\n---\n')).load()).rejects.toThrow(
      /local\.md:3: .*Did you mean "auto"/,
    );
    await expect(site(local('routingMode: auto\n')).load()).rejects.toThrow('between two lines of "---"');
  });
});
