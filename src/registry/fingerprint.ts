import { type Stats, statSync } from 'node:fs';

/** The files and folders that a registry was read from, or looked for, each with a stamp of its state then. */
export interface Fingerprint {
  paths: string[];
  stamps: Float64Array;
}

const ABSENT = 0;
const UNREACHABLE = -1;
const QUIETLY = { throwIfNoEntry: false } as const;

/** File times advance in ticks of up to this many milliseconds, or of two seconds where they have no fraction. */
const TICK = 20;
const COARSE_TICK = 2000;

// The inode is cut short because a large one would leave the sum no room for the fraction of a millisecond.
const stampFrom = (stats: Stats): number => stats.ctimeMs + stats.size * 1009 + (stats.ino % 1_000_003) * 7;

/** A number that changes when the path is edited, replaced, added or removed. */
export function stampOf(path: string): number {
  try {
    const stats = statSync(path, QUIETLY);
    return stats ? stampFrom(stats) : ABSENT;
  } catch {
    return UNREACHABLE;
  }
}

export const isFresh = ({ paths, stamps }: Fingerprint): boolean =>
  paths.every((path, at) => stampOf(path) === stamps[at]);

/** Collects the fingerprint of one load. Each path must be watched before it is read. */
export class Watch {
  readonly #stamps = new Map<string, number>();

  /** Adds a path, and gives its stamp and what is there. */
  add(path: string): { stamp: number; stats?: Stats } {
    let found: { stamp: number; stats?: Stats };
    try {
      const stats = statSync(path, QUIETLY);
      found = stats ? { stamp: settledStamp(stats), stats } : { stamp: ABSENT };
    } catch {
      found = { stamp: UNREACHABLE };
    }
    if (!this.#stamps.has(path)) this.#stamps.set(path, found.stamp);
    return found;
  }

  remove(path: string): void {
    this.#stamps.delete(path);
  }

  fingerprint(): Fingerprint {
    return { paths: [...this.#stamps.keys()], stamps: Float64Array.from(this.#stamps.values()) };
  }
}

/**
 * A second edit within the tick of the first could leave the stamp as it is. So a short tick is waited out before the
 * file is read, and within a long one the stamp is NaN, which equals nothing.
 */
function settledStamp(stats: Stats): number {
  const age = Date.now() - stats.ctimeMs;
  if (stats.ctimeMs % 1000 === 0 && Math.abs(age) < COARSE_TICK) return Number.NaN;
  if (Math.abs(age) < TICK) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, TICK - age);
  return stampFrom(stats);
}
