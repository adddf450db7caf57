/** routeslip's table in Codex's config.toml. The file is edited as lines, and parsed to see that nothing else moved. */
import { isDeepStrictEqual } from 'node:util';
import { stringify } from 'smol-toml';
import { type Table, tableOf, tomlOf } from '../../registry/discovery/tables.ts';
import type { Entry } from './json-settings.ts';

const HEADER = /^\s*\[/;
const OUR_HEADER = /^\s*\[mcp_servers\.routeslip[\].]/;
const REMARK = /^\s*(?:#|$)/;

function partsOf(text: string): { ours?: unknown; others: unknown } {
  const { mcp_servers: servers, ...settings } = tomlOf(text);
  const { routeslip: ours, ...others } = tableOf(servers);
  return { ours, others: [settings, others] };
}

/** Drops our tables, each with the blank line before it. Comments that end one belong to what follows. */
function withoutTables(text: string): string {
  const kept: string[] = [];
  let remarks: string[] = [];
  let isOurs = false;
  for (const line of text.split(/(?<=\n)/)) {
    if (REMARK.test(line)) {
      remarks.push(line);
      continue;
    }
    const opens = HEADER.test(line);
    if (opens) isOurs = OUR_HEADER.test(line);
    if (!isOurs) kept.push(remarks.join(''), line);
    else if (opens) kept.push(remarks.slice(0, remarks.at(-1)?.trim() ? undefined : -1).join(''));
    remarks = [];
  }
  return kept.join('') + remarks.join('');
}

/** The text with `server` as routeslip's, or with none. */
export function withServer(text: string, server: Table | undefined, installOf: Entry['installOf']): string {
  const before = partsOf(text);
  if (before.ours !== undefined && !installOf(before.ours)) {
    if (!server) return text;
    throw new Error('It has an MCP server "routeslip" of its own.');
  }
  // The user may have added to the table, so one that starts this install is left alone.
  if (installOf(before.ours) === installOf(server)) return text;

  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const isUnended = text !== '' && !text.endsWith('\n');
  const rest = withoutTables(isUnended ? text + newline : text);
  const table = server ? `${rest && '\n'}${stringify({ mcp_servers: { routeslip: server } }).trim()}\n` : '';
  const edited = (rest + table.replaceAll('\n', newline)).slice(0, isUnended ? -newline.length : undefined);
  if (!changesOnlyOurs(edited, before.others, server !== undefined)) {
    throw new Error('Its MCP servers are not written as [mcp_servers.NAME] tables.');
  }
  return edited;
}

function changesOnlyOurs(edited: string, others: unknown, wanted: boolean): boolean {
  try {
    const after = partsOf(edited);
    return isDeepStrictEqual(after.others, others) && (after.ours !== undefined) === wanted;
  } catch {
    return false;
  }
}
