/** What each host needs in order to use this install of routeslip. */
import { basename, join, resolve } from 'node:path';
import { hostFolder } from '../../registry/discovery/places.ts';
import { stringsOf, tableOf } from '../../registry/discovery/tables.ts';
import { type Env, packaged, stateFolder } from '../../support/paths.ts';
import { type HookHost, promptEvents, startEvent } from '../hook/hosts.ts';
import { pluginChanges } from './claude-plugin.ts';
import { withServer } from './codex-server.ts';
import { type Entry, jsonChanges } from './json-settings.ts';
import { type Change, changeOf } from './settings-file.ts';

interface Job {
  /** The host's user folder. */
  folder: string;
  state: string;
  undo: boolean;
}

const HOOK_SECONDS = 5;
/** A tool call lasts as long as its chain. */
const TOOL_SECONDS = 3600;
/** Codex gives a server only the variables that are named. These say where things are, and how deep we are. */
const FORWARDED = `ROUTESLIP_HOME ROUTESLIP_SESSION ROUTESLIP_DEPTH XDG_STATE_HOME XDG_CONFIG_HOME CLAUDE_CONFIG_DIR
  CODEX_HOME COPILOT_HOME PI_CODING_AGENT_DIR`.split(/\s+/);

const bin = packaged('dist/cli/routeslip.cjs');
const server = { command: 'node', args: [bin, 'mcp'] };

function serverInstall(value: unknown): string | undefined {
  const [program] = stringsOf(tableOf(value).args);
  return program && basename(program) === basename(bin) ? program : undefined;
}

const quoted = (path: string): string =>
  process.platform === 'win32' ? `"${path}"` : `'${path.replaceAll("'", "'\\''")}'`;

function hookEntries(host: HookHost, timeout: number): Entry[] {
  const tail = ` hook --host ${host}`;
  const value = { hooks: [{ type: 'command', command: `node ${quoted(bin)}${tail}`, timeout }] };
  function installOf(group: unknown): string | undefined {
    const [hook, ...others] = [tableOf(group).hooks].flat();
    const [command = ''] = stringsOf(tableOf(hook).command);
    // A group to which the user has added a hook is theirs.
    return others.length === 0 && command.includes(basename(bin)) && command.includes(tail) ? command : undefined;
  }
  return [promptEvents[host], startEvent].map((event) => ({ path: ['hooks', event], value, installOf }));
}

function codex({ folder, state, undo }: Job): Change[] {
  const table = undo ? undefined : { ...server, env_vars: FORWARDED, tool_timeout_sec: TOOL_SECONDS };
  const edit = (text: string | undefined) => {
    const edited = withServer(text ?? '', table, serverInstall);
    return edited === (text ?? '') ? text : edited || undefined;
  };
  return [
    ...jsonChanges(join(folder, 'hooks.json'), hookEntries('codex', HOOK_SECONDS), state, undo),
    ...changeOf(join(folder, 'config.toml'), edit),
  ];
}

function gemini({ folder, state, undo }: Job): Change[] {
  const value = { ...server, timeout: TOOL_SECONDS * 1000 };
  const entries = [
    ...hookEntries('gemini', HOOK_SECONDS * 1000),
    { path: ['mcpServers'], key: 'routeslip', value, installOf: serverInstall },
  ];
  return jsonChanges(join(folder, 'settings.json'), entries, state, undo);
}

function pi({ folder, state, undo }: Job): Change[] {
  const value = packaged('.');
  function installOf(source: unknown): string | undefined {
    const root = typeof source === 'string' ? resolve(folder, source) : '';
    return root === value || /node_modules[\\/]routeslip$/.test(root) ? root : undefined;
  }
  return jsonChanges(join(folder, 'settings.json'), [{ path: ['packages'], value, installOf }], state, undo);
}

const setups = { claude: ({ folder, undo }: Job) => pluginChanges(folder, undo), codex, gemini, pi };

export type SetupHost = keyof typeof setups;

/** Sets a host up, or undoes that, and gives the paths that changed: none when it was so already. */
export function setUp(host: SetupHost, env: Env, undo: boolean): string[] {
  const changes = setups[host]({ folder: hostFolder(host, env), state: stateFolder(env), undo });
  for (const { apply } of changes) apply();
  return changes.map(({ path }) => path);
}
