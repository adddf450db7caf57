/** Which session a command belongs to, and its corrections, from plain files: the prompt hook cannot afford SQLite. */
import { readFileSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import type { Correction } from '../../machines/work.ts';
import type { Place } from '../registry/place.ts';
import { writeAtomically } from '../support/files.ts';
import { fileKey } from '../support/paths.ts';

const idleLimit = 8 * 60 * 60 * 1000;

const markerOf = (place: Place) => join(place.state, 'sessions', `project-${fileKey(place.root)}.json`);
const copyOf = (place: Place, session: string) => join(place.state, 'sessions', `${fileKey(session)}.json`);

/** These files are hints that the store can rewrite, so one that is missing or damaged counts as empty. */
function read<T>(file: string): Partial<T> {
  try {
    return JSON.parse(readFileSync(file, 'utf8')) ?? {};
  } catch {
    return {};
  }
}

const named = (place: Place, given?: string) => given || place.env.ROUTESLIP_SESSION || undefined;

/** The marker's modification time is the project's last activity. */
function projectSession(place: Place): { session?: string; ended?: number } {
  const { root, session } = read<{ root: string; session: string }>(markerOf(place));
  if (root !== place.root || !session) return { ended: 0 };
  const isLive = Date.now() - statSync(markerOf(place)).mtimeMs < idleLimit;
  return isLive ? { session } : { ended: Number(session.split('-').at(-1)) || 0 };
}

/** The session that is named or current, if any. It starts none. */
export const findSession = (place: Place, given?: string): string | undefined =>
  named(place, given) ?? projectSession(place).session;

/** The session for new work: the named one, or else the project's, which this starts or keeps alive. */
export function sessionOf(place: Place, given?: string): string {
  const chosen = named(place, given);
  if (chosen) return chosen;
  const now = new Date();
  let { session, ended = 0 } = projectSession(place);
  if (!session) {
    // The name holds nothing random, so that commands which start the session at the same time agree on it.
    session = `${fileKey(place.root).slice(0, 10)}-${now.toISOString().slice(0, 10)}-${ended + 1}`;
    writeAtomically(markerOf(place), JSON.stringify({ root: place.root, session }));
  }
  utimesSync(markerOf(place), now, now);
  return session;
}

export function correctionsOf(place: Place, given?: string): Correction[] {
  const wanted = findSession(place, given);
  if (!wanted) return [];
  const { session, corrections } = read<{ session: string; corrections: Correction[] }>(copyOf(place, wanted));
  return (session === wanted && corrections) || [];
}

/** Leaves a copy of a session's corrections where `correctionsOf` finds it. */
export function publishCorrections(place: Place, session: string, corrections: Correction[]): void {
  writeAtomically(copyOf(place, session), JSON.stringify({ session, corrections }));
}
