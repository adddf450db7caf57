import { join } from 'node:path';
import type { Env } from '../../support/paths.ts';
import { hostFolder } from './places.ts';
import type { Format, Reader } from './reader.ts';
import { jsonOf, stringsOf, tableOf } from './tables.ts';

/** What Claude Code's settings switch on and off. */
export interface Switches {
  plugins: Map<string, boolean>;
  /** `off` or `user-invocable-only`, by skill. */
  skills: Map<string, string>;
  /** Servers of `.mcp.json` that the user has turned down. */
  refusedServers: string[];
}

const SETTINGS: Format<{ plugins: [string, boolean][]; skills: [string, string][]; refusedServers: string[] }> = {
  id: 'settings',
  parse(text) {
    const { enabledPlugins, skillOverrides, disabledMcpjsonServers } = jsonOf(text);
    return {
      plugins: Object.entries(tableOf(enabledPlugins)).map(([id, on]) => [id, Boolean(on)]),
      skills: Object.entries(tableOf(skillOverrides)).map(([name, state]) => [name, String(state)]),
      refusedServers: stringsOf(disabledMcpjsonServers),
    };
  },
};

/** The project's settings override the user's, and its local ones override both. */
export function readSwitches(reader: Reader, env: Env, projects: readonly string[]): Switches {
  const inProjects = (name: string) => projects.toReversed().map((folder) => join(folder, '.claude', name));
  const files = [
    join(hostFolder('claude', env), 'settings.json'),
    ...inProjects('settings.json'),
    ...inProjects('settings.local.json'),
  ];
  const layers = files.flatMap((file) => reader.read(file, SETTINGS)?.value ?? []);
  return {
    plugins: new Map(layers.flatMap(({ plugins }) => plugins)),
    skills: new Map(layers.flatMap(({ skills }) => skills)),
    refusedServers: layers.flatMap(({ refusedServers }) => refusedServers),
  };
}
