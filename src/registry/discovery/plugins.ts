/** Claude Code's plugins: the installed version of each that is enabled. */
import { basename, dirname, join, resolve } from 'node:path';
import type { Place } from '../place.ts';
import { hostFolder, type Kind } from './places.ts';
import { type Format, isInside, type Reader } from './reader.ts';
import { type Server, serversOf } from './servers.ts';
import { jsonOf, stringsOf, type Table, tableOf } from './tables.ts';

export interface Plugin {
  name: string;
  /** `name@marketplace`. */
  id: string;
  folder: string;
  /** The real folder, which nothing of the plugin's may leave. */
  bounds: string;
  manifestFile: string;
  manifest: Manifest;
}

/** The paths that a plugin gives for its parts, and the servers that it spells out. */
type Manifest = Record<Kind | 'mcp', string[]> & { name?: string; servers: Server[] };

interface Install {
  id: string;
  folder: string;
  /** Absent when it is installed for the user. */
  project?: string;
  /** The marketplace may stand in for the manifest. */
  declared?: Manifest;
}

const manifestOf = ({ name, skills, commands, agents, mcpServers }: Table): Manifest => ({
  name: stringsOf(name)[0],
  skill: stringsOf(skills),
  command: stringsOf(commands),
  agent: stringsOf(agents),
  mcp: stringsOf(mcpServers),
  servers: [mcpServers].flat().flatMap(serversOf),
});

const MANIFEST: Format<Manifest> = { id: 'manifest', parse: (text) => manifestOf(jsonOf(text)) };

const INSTALLED: Format<Install[]> = {
  id: 'installed',
  parse: (text) =>
    Object.entries(tableOf(jsonOf(text).plugins)).flatMap(([id, installs]) =>
      [installs]
        .flat()
        .map(tableOf)
        .flatMap(({ installPath, projectPath, entryDeclarations }) =>
          stringsOf(installPath).map((folder) => ({
            id,
            folder,
            project: stringsOf(projectPath)[0],
            declared: manifestOf(tableOf(entryDeclarations)),
          })),
        ),
    ),
};

/** `loose` are the plugins kept in the user's skills folder, which are on unless switched off. */
export function readPlugins(reader: Reader, place: Place, enabled: Map<string, boolean>, loose: string[]): Plugin[] {
  const record = join(hostFolder('claude', place.env), 'plugins', 'installed_plugins.json');
  const installs = new Map<string, Install>();
  for (const install of reader.read(record, INSTALLED)?.value ?? []) {
    const { id, project } = install;
    const applies = project === undefined ? !installs.has(id) : isInside(place.root, project);
    if (applies && enabled.get(id)) installs.set(id, { ...install, folder: resolve(dirname(record), install.folder) });
  }
  for (const folder of loose) {
    const id = `${basename(folder)}@skills-dir`;
    if (enabled.get(id) !== false) installs.set(id, { id, folder });
  }

  return [...installs.values()].flatMap(({ id, folder, declared = manifestOf({}) }) => {
    const bounds = reader.list(folder)?.real;
    if (!bounds)
      return reader.skip(folder, `The plugin ${id} is enabled, but its folder is gone.`, `Install ${id} again.`) ?? [];
    const manifestFile = join(folder, '.claude-plugin', 'plugin.json');
    const manifest = reader.read(manifestFile, MANIFEST, bounds)?.value ?? declared;
    return { id, folder, bounds, manifestFile, manifest, name: manifest.name ?? id.replace(/@[^@]*$/, '') };
  });
}
