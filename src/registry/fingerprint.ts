import { statSync } from 'node:fs';

/** The files and folders that a registry was read from, or looked for, each with a stamp of its state then. */
export interface Fingerprint {
  paths: string[];
  stamps: Float64Array;
}

/** A number that changes when the path is edited, replaced, added or removed. */
export function stampOf(path: string): number {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats ? stats.ctimeMs + stats.size * 1009 + stats.ino * 7 : 0;
  } catch {
    return -1;
  }
}

export const isFresh = ({ paths, stamps }: Fingerprint): boolean =>
  paths.every((path, at) => stampOf(path) === stamps[at]);
