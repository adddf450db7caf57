import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Place } from '../registry/place.ts';
import { hasModel } from '../routing/meaning/installed.ts';
import { writeAtomically } from '../support/files.ts';
import { confirm, type Person } from './keys.ts';
import { note, noteError } from './output.ts';

const pitch = 'A small model that runs on this machine lets routeslip route by meaning as well as by words.';
const later = '`routeslip model pull` fetches it at any time.';

/** Asks a user once whether to pull the model; with nobody to ask, only says how. A failed pull is shown, not thrown. */
export async function offerModel(place: Place, person?: Person): Promise<void> {
  const offered = join(place.state, 'model-offered');
  if (hasModel(place.state) || existsSync(offered)) return;
  if (!person) return note([pitch, later]);
  note([pitch, 'It is 24 MB from Hugging Face, and its runtime about 120 MB from npm.']);
  try {
    const wanted = await confirm('Download it now?', person);
    writeAtomically(offered, '');
    if (wanted) await (await import('./pulling.ts')).pullWithProgress(place);
    note(wanted ? 'The model is ready.' : later);
  } catch (error) {
    noteError(error);
    note(later);
  }
}
