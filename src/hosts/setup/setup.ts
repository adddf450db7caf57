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
const isOurServer = (value: unknown) => basename(stringsOf(tableOf(value).args)[0] ?? '') === basename(bin);

const quoted = (path: string): string =>
  process.platform === 'win32' ? `"${path}"` : `'${path.replaceAll("'", "'\\''")}'`;

function hookEntries(host: HookHost, timeout: number): Entry[] {
  const tail = ` hook --host ${host}`;
  const value = { hooks: [{ type: 'command', command: `node ${quoted(bin)}${tail}`, timeout }] };
  const isOurHook = (hook: unknown) => stringsOf(tableOf(hook).command)[0]?.split(basename(bin))[1]?.slice(1) === tail;
  // A group to which the user has added a hook is theirs.
  const isOurs = (group: unknown) => {
    const hooks = [tableOf(group).hooks].flat();
    return hooks.length === 1 && isOurHook(hooks[0]);
  };
  return [promptEvents[host], startEvent].map((event) => ({ path: ['hooks', event], value, isOurs }));
}

function codex({ folder, state, undo }: Job): Change[] {
  const table = undo ? undefined : { ...server, env_vars: FORWARDED, tool_timeout_sec: TOOL_SECONDS };
  const edit = (text: string | undefined) => {
    const edited = withServer(text ?? '', table, isOurServer);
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
    { path: ['mcpServers'], key: 'routeslip', value, isOurs: isOurServer },
  ];
  return jsonChanges(join(folder, 'settings.json'), entries, state, undo);
}

function pi({ folder, state, undo }: Job): Change[] {
  const value = resolve(packaged('.'));
  const isOurs = (source: unknown) =>
    typeof source === 'string' && (resolve(folder, source) === value || /node_modules[\\/]routeslip$/.test(source));
  return jsonChanges(join(folder, 'settings.json'), [{ path: ['packages'], value, isOurs }], state, undo);
}

const setups = { claude: ({ folder, undo }: Job) => pluginChanges(folder, undo), codex, gemini, pi };

export type SetupHost = keyof typeof setups;

/** Sets a host up, or undoes that, and gives the paths that changed: none when it was so already. */
export function setUp(host: SetupHost, env: Env, undo: boolean): string[] {
  const changes = setups[host]({ folder: hostFolder(host, env), state: stateFolder(env), undo });
  for (const { apply } of changes) apply();
  return changes.map(({ path }) => path);
}
