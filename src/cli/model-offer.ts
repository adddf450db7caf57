import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Place } from '../registry/place.ts';
import { hasModel } from '../routing/meaning/installed.ts';
import { writeAtomically } from '../support/files.ts';
import { confirm, type Person } from './keys.ts';
import { note, noteError } from './output.ts';

const pitch = 'A small model that runs on this machine lets routeslip route by meaning as well as by words.';
const size = 'It is 24 MB from Hugging Face, and its runtime about 120 MB from npm.';
const later = '`routeslip model pull` fetches it at any time.';

const markerOf = ({ state }: Place) => join(state, 'model-offered');
const isDue = (place: Place) => !hasModel(place.state) && !existsSync(markerOf(place));

export async function pullModel(place: Place): Promise<void> {
  await (await import('./pulling.ts')).pullWithProgress(place);
  note('The model is ready.');
}

/** Asks a user once whether to pull the model; with nobody to ask, only says how. A failed pull is shown, not thrown. */
export async function offerModel(place: Place, person?: Person): Promise<void> {
  if (!isDue(place)) return;
  if (!person) return note([pitch, later]);
  note([pitch, size]);
  try {
    const wanted = await confirm('Download it now?', person);
    writeAtomically(markerOf(place), '');
    if (wanted) return await pullModel(place);
  } catch (error) {
    noteError(error);
  }
  note(later);
}

/** The session's offer is no question, which could take the first key of a task for its answer. */
export function offerModelInPassing(place: Place): void {
  if (!isDue(place)) return;
  note([pitch, `${size} Type "model pull" to download it.`]);
  writeAtomically(markerOf(place), '');
}
