import { isFresh } from '../registry/fingerprint.ts';
import type { Place } from '../registry/place.ts';
import type { Registry } from '../registry/registry.ts';
import type { Catalog } from './catalog-types.ts';
import { buildPostings } from './index/build.ts';
import { rankerOf } from './scoring/ranker.ts';

const opened = new WeakMap<Place, Catalog>();

/** The catalog for a place, up to date. */
export async function openCatalog(place: Place): Promise<Catalog> {
  const { loadRegistry } = await import('../registry/load.ts');
  const catalog = await catalogOf(await loadRegistry(place), place.state);
  opened.set(place, catalog);
  return catalog;
}

/** The catalog as last built, which may be stale. It never builds one. */
export const peekCatalog = (place: Place): Catalog | undefined => opened.get(place);

/** A catalog in memory. `state` is where a pulled model lives. */
export async function catalogOf(registry: Registry, _state: string): Promise<Catalog> {
  const byName = new Map(registry.agents.map((agent) => [agent.name, agent]));
  const names = registry.agents.map(({ name }) => name);
  return {
    settings: registry.settings,
    names,
    runnable: registry.runnable,
    ranker: rankerOf(buildPostings(registry.agents), names),
    agent: (name) => byName.get(name),
    agents: () => registry.agents,
    problems: () => registry.problems,
    isStale: () => !isFresh(registry.fingerprint),
  };
}
