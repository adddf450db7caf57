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
const stampFrom = ({ ctimeMs, size, ino }: Pick<Stats, 'ctimeMs' | 'size' | 'ino'>): number =>
  ctimeMs + size * 1009 + (ino % 1_000_003) * 7;

/** A number that changes when the path is edited, replaced, added or removed. */
export function stampOf(path: string): number {
  try {
    const stats = statSync(path, QUIETLY);
    return stats ? stampFrom(stats) : ABSENT;
  } catch {
    return UNREACHABLE;
  }
}

type Binding = { stat(path: string, bigint: false, request: undefined, loudly: false): Float64Array | undefined };

/**
 * Node 20 makes four Dates for each stat, which costs more than the system call; later versions make none. So there
 * the figures are taken from the binding beneath, whose layout is final.
 */
function quickStamper(): typeof stampOf {
  if (!process.version.startsWith('v20.') || process.platform === 'win32') return stampOf;
  const binding = (process as unknown as { binding(name: 'fs'): Binding }).binding('fs');
  return (path) => {
    const raw = binding.stat(path, false, undefined, false);
    if (!raw) return ABSENT;
    const { 7: ino = 0, 8: size = 0, 14: seconds = 0, 15: nanoseconds = 0 } = raw;
    return stampFrom({ ctimeMs: seconds * 1e3 + nanoseconds / 1e6, size, ino });
  };
}

export function isFresh({ paths, stamps }: Fingerprint): boolean {
  const matches = (stamp: typeof stampOf) => paths.every((path, at) => stamp(path) === stamps[at]);
  try {
    return matches(quickStamper());
  } catch {
    return matches(stampOf);
  }
}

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
