/** Overrides of Codex's config.toml, as arguments. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { hostFolder } from '../../../registry/discovery/places.ts';
import { tableOf, tomlOf } from '../../../registry/discovery/tables.ts';
import { locate, projectFolders } from '../../../registry/place.ts';
import { messageOf } from '../../../support/errors.ts';
import { readText } from '../../../support/files.ts';
import { unavailable } from '../../runner.ts';
import type { Job } from '../job.ts';
import { at } from '../json.ts';

/** TOML reads JSON's strings and booleans, apart from a raw DEL and half of a surrogate pair. */
function inlineToml(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.toWellFormed()).replaceAll('\x7f', '\\u007f');
  if (Array.isArray(value)) return `[${value.map(inlineToml).join()}]`;
  if (typeof value !== 'object' || value === null) return String(value);
  return `{${Object.entries(value)
    .map(([key, part]) => `${inlineToml(key)}=${inlineToml(part)}`)
    .join()}}`;
}

export const setting = (key: string, value: unknown): string[] => ['-c', `${key}=${inlineToml(value)}`];

function serversIn(folder: string): [name: string, server: unknown][] {
  const file = join(folder, 'config.toml');
  try {
    return existsSync(file) ? Object.entries(tableOf(tomlOf(readText(file)).mcp_servers)) : [];
  } catch (error) {
    throw unavailable(`${file} could not be read. ${messageOf(error)}`);
  }
}

/** Codex has no switch for all MCP servers at once, so each that is configured is turned off or on by name. */
export function mcpSettings({ call, spec, grants }: Job): string[] {
  const projects = projectFolders(locate({ cwd: call.handoff.cwd, env: call.env })).toReversed();
  const folders = [hostFolder('codex', call.env), ...projects.map((folder) => join(folder, '.codex'))];
  const servers = new Map(folders.flatMap(serversIn));
  if (spec.mcp && !servers.has(spec.mcp)) throw unavailable(`Codex has no MCP server named ${spec.mcp}`);

  function overrideOf(name: string, server: unknown): object {
    const tools = grants.mcp.filter((grant) => grant.server === name).map(({ tool }) => tool);
    // Codex skips the file of a project that it does not trust, and then rejects an entry with no way to connect.
    if (tools.length === 0)
      return { enabled: false, ...(at(server, 'url') ? { url: 'http://invalid' } : { command: 'none' }) };
    // Unless it is required, the turn begins before the server has listed its tools.
    const whole = { required: true, default_tools_approval_mode: 'approve' };
    return tools.includes(undefined) ? whole : { ...whole, enabled_tools: tools };
  }

  const overrides = [...servers].map(([name, server]) => [name, overrideOf(name, server)]);
  return servers.size > 0 ? setting('mcp_servers', Object.fromEntries(overrides)) : [];
}
