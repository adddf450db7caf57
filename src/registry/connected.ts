import type { Env } from '../support/paths.ts';
import { readSwitches } from './discovery/claude-settings.ts';
import { readPlugins } from './discovery/plugins.ts';
import { Reader } from './discovery/reader.ts';
import { readServers } from './discovery/servers.ts';
import { Watch } from './fingerprint.ts';
import { locate, projectFolders } from './place.ts';

/** The MCP servers that Claude Code has in a folder, each as it stands in its tools' names: `mcp__NAME__tool`. */
export function connectedServers(site: { env: Env; cwd: string }): string[] {
  const place = locate(site);
  const reader = new Reader(new Watch(), undefined);
  const projects = projectFolders(place);
  const { plugins: enabled, refusedServers } = readSwitches(reader, place.env, projects);
  const plugins = readPlugins(reader, place, enabled, []);
  const servers = readServers(reader, { place, projects, plugins, refusedServers });
  return servers.flatMap(({ hosts }) => hosts?.claude?.slice('mcp__'.length) ?? []);
}
