/** Deciding with no store open: what `route`, the prompt hook and `createRouter` need. */
import type { Decision } from '../../machines/values.ts';
import type { Correction } from '../../machines/work.ts';
import type { Place } from '../registry/place.ts';
import { isTrusted } from '../registry/trust.ts';
import type { Catalog } from '../routing/catalog-types.ts';
import { type Arbiter, decide } from '../routing/decide.ts';
import { correctionsOf } from './current-session.ts';

export interface RouteOptions {
  session?: string;
  /** In place of the session's. */
  corrections?: Correction[];
  files?: string[];
  agent?: string;
  wordsOnly?: boolean;
  /** False keeps the arbiter, which may cost money, out of it. */
  arbiter?: boolean;
  /** The caller vouches for the project, so its arbiter may be used. */
  trusted?: boolean;
}

export function routeIn(
  place: Place,
  catalog: Catalog,
  request: string,
  options: RouteOptions = {},
): Promise<Decision> {
  const { files, agent, wordsOnly } = options;
  const corrections = options.corrections ?? correctionsOf(place, options.session);
  const arbiter = wordsOnly || options.arbiter === false ? undefined : arbiterOf(place, catalog, options.trusted);
  return decide(catalog, request, { corrections, files, agent, wordsOnly, arbiter, cwd: place.cwd });
}

function arbiterOf(place: Place, { settings, runnable }: Catalog, trusted = false): Arbiter | undefined {
  const spec = settings.arbiter;
  if (!spec || !(trusted || isTrusted(place, runnable))) return undefined;
  return async (task, shortlist) => (await import('./arbiter.ts')).arbitrate(spec, place, task, shortlist);
}
