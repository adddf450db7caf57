import { join, resolve } from 'node:path';
import { nameOn, type Offer } from './definitions.ts';
import { HOSTS, type Kind, type Shelf } from './places.ts';
import type { Plugin } from './plugins.ts';
import type { Reader } from './reader.ts';
import { type Found, type Scenarios, scan } from './scan.ts';

/** A plugin's agents, skills and commands. */
export function readPlugin(reader: Reader, plugin: Plugin): { offers: Offer[]; strays: Scenarios[] } {
  const hauls = HOSTS.claude.shelves.flatMap((shelf) =>
    pathsOf(reader, plugin, shelf.kind).map((path) => ({ shelf, ...scan(reader, path, shelf, plugin.bounds) })),
  );
  const offers = hauls.flatMap(({ shelf, found }) =>
    found.flatMap((one): Offer[] => {
      const name = nameInPlugin(reader, shelf, one);
      const within = { host: 'claude', origin: 'plugin', plugin: plugin.name } as const;
      return name ? [{ ...within, found: one, shelf, name: `${plugin.name}:${name}` }] : [];
    }),
  );
  return { offers, strays: hauls.flatMap(({ strays }) => strays) };
}

/** Paths that a manifest gives for skills add to the usual folder; those for the other kinds replace it. */
function pathsOf(reader: Reader, { folder, manifest }: Plugin, kind: Kind): string[] {
  const usual = join(folder, `${kind}s`);
  const given = manifest[kind].map((path) => resolve(folder, path));
  if (kind !== 'skill') return given.length > 0 ? given : [usual];
  const isOneSkill = given.length === 0 && !reader.isFolder(usual) && reader.isFile(join(folder, 'SKILL.md'));
  return isOneSkill ? [folder] : [...new Set([usual, ...given])];
}

/** A plugin's agent may go without a name, and takes its folders as a prefix. */
function nameInPlugin(reader: Reader, shelf: Shelf, found: Found): string | undefined {
  if (shelf.kind !== 'agent') return nameOn(shelf, found, reader);
  const name = nameOn({ ...shelf, namedBy: 'either' }, found, reader);
  return name && [...found.path.slice(0, -1), name].join(':');
}
