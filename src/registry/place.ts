import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { RouteslipError } from '../support/errors.ts';
import { type Env, packaged, stateFolder, userHome } from '../support/paths.ts';
import { hostFolder, hostNames, projectMarks } from './discovery/places.ts';

/** Where a command runs, and so which agents it sees. */
export interface Place {
  cwd: string;
  /** The project: the repository that holds `cwd`, or `cwd` itself outside one. */
  root: string;
  agentsFile: string;
  /** No agents.yaml was named or found, so `agentsFile` is the packaged one. */
  packaged: boolean;
  state: string;
  env: Env;
}

export function locate(options: { cwd?: string; agentsFile?: string; env?: Env } = {}): Place {
  const cwd = absolute(options.cwd ?? '.');
  const env = options.env ?? process.env;
  const folders = upToRepository(cwd);
  const found = options.agentsFile
    ? resolve(cwd, options.agentsFile)
    : folders.flatMap((folder) => [join(folder, 'agents.yaml'), join(folder, 'agents.yml')]).find(existsSync);
  const agentsFile = found ?? packaged('agents.yaml');
  return { cwd, root: folders.at(-1) ?? cwd, agentsFile, packaged: !found, state: stateFolder(env), env };
}

function absolute(folder: string): string {
  try {
    return resolve(folder);
  } catch (cause) {
    throw new RouteslipError('usage', 'The working directory has been removed. Change to one that exists.', { cause });
  }
}

/** `cwd` and its parents up to the repository root. Outside a repository, parents may belong to anyone. */
function upToRepository(cwd: string): string[] {
  const folders = [];
  for (let folder = cwd; ; folder = dirname(folder)) {
    folders.push(folder);
    if (existsSync(join(folder, '.git'))) return folders;
    if (dirname(folder) === folder) return [cwd];
  }
}

/** The agents file that is the user's to edit: the one in use, or where the packaged one would be copied. */
export const ownAgentsFile = (place: Place): string =>
  place.packaged ? join(place.root, 'agents.yaml') : place.agentsFile;

/** The folders whose definitions apply, nearest first: the root, and those on the way to it that hold a host's folder. */
export function projectFolders({ cwd, root }: Place): string[] {
  if (cwd === root) return [root];
  const marks = [...projectMarks(), '.mcp.json'];
  return upToRepository(cwd).filter(
    (folder) => folder === root || marks.some((mark) => existsSync(join(folder, mark))),
  );
}

/** Text that is the same for two places only if they see the same agents. */
export function registryKey(place: Place): string {
  const homes = hostNames.map((host) => hostFolder(host, place.env));
  return [place.agentsFile, userHome(place.env), ...homes, ...projectFolders(place)].join('\0');
}
