import { join, resolve } from 'node:path';

export type Env = Record<string, string | undefined>;

/** A file that ships in the package. This module sits two folders deep in src/ and in dist/ alike. */
export const packaged = (name: string): string => join(import.meta.dirname, '..', '..', name);

export const userHome = (env: Env): string =>
  env.HOME || env.USERPROFILE || process.getBuiltinModule('node:os').homedir();

/** Where routeslip keeps its store, indexes, logs and model. */
export function stateFolder(env: Env): string {
  if (env.ROUTESLIP_HOME) return resolve(env.ROUTESLIP_HOME);
  if (env.XDG_STATE_HOME) return join(env.XDG_STATE_HOME, 'routeslip');
  if (env.LOCALAPPDATA) return join(env.LOCALAPPDATA, 'routeslip');
  const state = process.platform === 'darwin' ? 'Library/Application Support' : '.local/state';
  return join(userHome(env), state, 'routeslip');
}

/**
 * A short file name for any text. It is two FNV-style hashes, because loading node:crypto would slow the prompt hook;
 * anyone can forge a clash, so whatever is stored under the name must also hold the text.
 */
export function fileKey(text: string): string {
  let low = 0x811c9dc5;
  let high = 0x01000193;
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ text.charCodeAt(at), 0x5bd1e995) ^ (high >>> 15);
  }
  return [low, high].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
}
