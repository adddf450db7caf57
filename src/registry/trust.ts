import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, RouteslipError } from '../support/errors.ts';
import { readText, writeAtomically } from '../support/files.ts';
import { fileKey } from '../support/paths.ts';
import { ownAgentsFile, type Place } from './place.ts';

/** What the user agreed to. Each project has a folder of these, one for each agents file used in it. */
interface Grant {
  root: string;
  agentsFile: string;
  runnable: string;
}

const folderOf = (place: Place): string => join(place.state, 'trust', fileKey(place.root));
const fileOf = (place: Place): string => join(folderOf(place), `${fileKey(ownAgentsFile(place))}.json`);

/** The hash that was trusted here. A record that is missing or damaged grants nothing. */
function trustedHash(place: Place): string | undefined {
  try {
    const grant: Grant = JSON.parse(readText(fileOf(place)));
    return grant.root === place.root && grant.agentsFile === ownAgentsFile(place) ? grant.runnable : undefined;
  } catch {
    return undefined;
  }
}

export const isTrusted = (place: Place, runnable: string): boolean => trustedHash(place) === runnable;

/** One sentence on why a project that is not trusted is not. */
export const whyUntrusted = (place: Place): string =>
  trustedHash(place) === undefined
    ? `${place.root} is not trusted yet${place.packaged ? '' : ` to run what ${place.agentsFile} names`}.`
    : `What ${place.agentsFile} can run has changed since you trusted it.`;

/** Carries what was refused, so that a face can ask about exactly that. */
export class UntrustedError extends RouteslipError {
  readonly place: Place;
  readonly runnable: string;

  constructor(place: Place, runnable: string) {
    const how = 'Run `routeslip trust` there (with the same --agents, if any), or pass --trust for one command.';
    super('untrusted', `${whyUntrusted(place)} ${how}`);
    this.place = place;
    this.runnable = runnable;
    // A place holds the environment, which must not be printed or logged with the error.
    Object.defineProperty(this, 'place', { enumerable: false });
  }
}

export function requireTrust(place: Place, runnable: string): void {
  if (!isTrusted(place, runnable)) throw new UntrustedError(place, runnable);
}

export function grantTrust(place: Place, runnable: string): void {
  const grant: Grant = { root: place.root, agentsFile: ownAgentsFile(place), runnable };
  try {
    writeAtomically(fileOf(place), JSON.stringify(grant));
  } catch (cause) {
    throw new RouteslipError('store', `Cannot record trust under ${place.state}: ${messageOf(cause)}`, { cause });
  }
}

/** Withdraws trust from the project, whichever agents files it was given for. */
export function revokeTrust(place: Place): void {
  rmSync(folderOf(place), { recursive: true, force: true });
}
