/** MCP servers. Of a server's settings only its name is kept, since any of the rest may be a secret. */
import { join, resolve } from 'node:path';
import stripJsonComments from 'strip-json-comments';
import { userHome } from '../../support/paths.ts';
import { capabilitiesOf } from '../capabilities.ts';
import type { Place } from '../place.ts';
import type { Agent, Host } from '../schema.ts';
import { entryOf } from './entry.ts';
import { KNOWN_SERVERS, recognise } from './known-servers.ts';
import { expand, HOSTS } from './places.ts';
import type { Plugin } from './plugins.ts';
import type { Format, Reader } from './reader.ts';
import { jsonOf, stringsOf, tableOf, tomlOf } from './tables.ts';

export interface Server {
  name: string;
  /** Its key among the known servers. */
  known?: string;
}

/** One file's servers, as one host sees them. */
interface Source {
  host: Host;
  file: string;
  origin: Agent['origin'];
  servers: Server[];
  plugin?: string;
}

export function serversOf(table: unknown): Server[] {
  return Object.entries(tableOf(table)).flatMap(([name, value]) => {
    const { command, args, url, httpUrl, enabled, disabled } = tableOf(value);
    const launch = [command, args, url, httpUrl].flatMap(stringsOf).join(' ');
    // Dispatching to our own server would only come back here.
    if (!launch || enabled === false || disabled === true || name === 'routeslip' || /\p{Cc}/u.test(name)) return [];
    return { name, known: recognise(name, launch) };
  });
}

const WRAPPED: Format<Server[]> = { id: 'servers', parse: (text) => serversOf(jsonOf(text).mcpServers) };
const COMMENTED: Format<Server[]> = { id: 'servers', parse: (text) => WRAPPED.parse(stripJsonComments(text)) };
const IN_TOML: Format<Server[]> = { id: 'servers', parse: (text) => serversOf(tomlOf(text).mcp_servers) };
const IN_PLUGIN: Format<Server[]> = {
  id: 'plugin-servers',
  parse(text) {
    const content = jsonOf(text);
    return serversOf(content.mcpServers ?? content);
  },
};

/** The hosts beside Claude Code, each with its files in order of precedence. */
const OTHER_HOSTS: [Host, Format<Server[]>, string[]][] = [
  ['codex', IN_TOML, ['./.codex/config.toml', '$/config.toml']],
  ['gemini', COMMENTED, ['./.gemini/settings.json', '$/settings.json']],
];

/** `.claude.json` holds the user's servers, and for each project its own and those switched off. */
const claudeState = (root: string): Format<{ user: Server[]; local: Server[]; off: string[] }> => ({
  id: `state ${root}`,
  mebibytes: 256,
  parse(text) {
    const { mcpServers, projects } = jsonOf(text);
    const here = tableOf(tableOf(projects)[root] ?? tableOf(projects)[root.replaceAll('\\', '/')]);
    return { user: serversOf(mcpServers), local: serversOf(here.mcpServers), off: stringsOf(here.disabledMcpServers) };
  },
});

interface Setting {
  place: Place;
  projects: readonly string[];
  plugins: readonly Plugin[];
  refusedServers: readonly string[];
}

function claudeSources(reader: Reader, { place, projects, plugins, refusedServers }: Setting): Source[] {
  const stateFile = resolve(place.env.CLAUDE_CONFIG_DIR || userHome(place.env), '.claude.json');
  const { user = [], local = [], off = [] } = reader.read(stateFile, claudeState(place.root))?.value ?? {};
  const shared = projects.map((folder) => {
    const file = join(folder, '.mcp.json');
    const servers = (reader.read(file, WRAPPED)?.value ?? []).filter(({ name }) => !refusedServers.includes(name));
    return { file, origin: 'project' as const, servers };
  });
  const provided = plugins.flatMap(({ name, folder, bounds, manifest, manifestFile }) => {
    const files = [...new Set(['.mcp.json', ...manifest.mcp].map((path) => resolve(folder, path)))];
    const listed = files.map((file) => ({ file, servers: reader.read(file, IN_PLUGIN, bounds)?.value ?? [] }));
    return [{ file: manifestFile, servers: manifest.servers }, ...listed].map((source) => ({
      ...source,
      origin: 'plugin' as const,
      plugin: name,
    }));
  });
  const sources: Omit<Source, 'host'>[] = [
    { file: stateFile, origin: 'project', servers: local },
    ...shared,
    { file: stateFile, origin: 'user', servers: user },
    ...provided,
  ];
  return sources.map((source) => {
    const prefix = source.plugin ? `plugin:${source.plugin}:` : '';
    return { ...source, host: 'claude', servers: source.servers.filter(({ name }) => !off.includes(prefix + name)) };
  });
}

/** One agent for each server, run through each host that has it. */
export function readServers(reader: Reader, setting: Setting): Agent[] {
  const others = OTHER_HOSTS.flatMap(([host, format, patterns]) =>
    patterns.flatMap((pattern) =>
      expand(pattern, host, setting.place.env, setting.projects).map(
        (file): Source => ({
          host,
          file,
          origin: pattern.startsWith('.') ? 'project' : 'user',
          servers: reader.read(file, format)?.value ?? [],
        }),
      ),
    ),
  );
  const agents = new Map<string, Agent>();
  const winners = new Map<string, string>();
  for (const source of [...claudeSources(reader, setting), ...others]) {
    const { host, file, plugin } = source;
    for (const server of source.servers) {
      const name = plugin ? `${plugin}:${server.name}` : server.name;
      const winner = winners.get(`${host} ${name}`);
      if (winner !== undefined) {
        const message = `The MCP server "${name}" is shadowed: ${HOSTS[host].title} uses the one in ${winner} instead.`;
        if (winner !== file)
          reader.report({ kind: 'shadowed', file, message, fix: 'Rename or remove one of the two.' });
        continue;
      }
      winners.set(`${host} ${name}`, file);
      const agent = agents.get(name) ?? agentOf(name, server, source);
      const id = host === 'claude' ? (plugin ? `plugin:${name}` : name).replace(/[^\w-]/g, '_') : name;
      agent.run.push({ [host]: { mcp: id } });
      agent.hosts = { ...agent.hosts, [host]: host === 'claude' ? `mcp__${id}` : id };
      agents.set(name, agent);
    }
  }
  return [...agents.values()];
}

function agentOf(name: string, server: Server, { file, origin, plugin }: Source): Agent {
  const known = KNOWN_SERVERS.get(server.known ?? '');
  const description = known?.description ?? `Uses the tools of the ${server.name} MCP server.`;
  const capabilities = known?.capabilities ?? capabilitiesOf({ name: server.name, description });
  // Allowing a server allows all its tools, and they may send, spend or delete.
  return entryOf({
    name,
    description,
    capabilities,
    file,
    origin,
    kind: 'mcp',
    confirm: !known?.readOnly,
    ...(plugin && { plugin }),
  });
}
