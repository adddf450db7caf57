/** A Catalog over an index's core, whether that was read from the file or just compiled. */
import { isFresh } from '../../registry/fingerprint.ts';
import type { Agent } from '../../registry/schema.ts';
import type { Catalog } from '../catalog-types.ts';
import { hasModel } from '../meaning/installed.ts';
import type { MeaningSource, Scorer } from '../scorer.ts';
import { fieldOf, rankerOf } from '../scoring/ranker.ts';
import type { Core, Heading } from './core.ts';
import { textOf } from './pack.ts';
import { profileOf } from './profile.ts';

export interface Surroundings extends Pick<MeaningSource, 'state' | 'cached' | 'keep'> {
  /** The agents themselves, where they are at hand. Only these can hold a library's functions. */
  agents?: readonly Agent[];
}

/** Milliseconds before a catalog that found no model looks for one again. */
const modelCheckEvery = 1000;

export function viewOf(core: Core, heading: Heading, surroundings: Surroundings): Catalog {
  const { names, settings, runnable, paths, stamp } = heading;
  const decoded = [...(surroundings.agents ?? [])];
  const agentAt = (place: number): Agent => {
    const { json, ends } = core.agents;
    decoded[place] ??= JSON.parse(textOf(json, ends[place - 1], ends[place])) as Agent;
    return decoded[place];
  };
  const agents = () => names.map((_, place) => agentAt(place));
  const field = fieldOf(core.tables, names, agentAt);

  let scorer: Promise<Scorer | undefined> | undefined;
  let checkedAt = 0;
  function meaning() {
    if (scorer || !settings.semantic || Date.now() - checkedAt < modelCheckEvery) return scorer;
    checkedAt = Date.now();
    if (!hasModel(surroundings.state)) return undefined;
    const source = { ...surroundings, stamp, profiles: () => agents().map(profileOf) };
    scorer = import('../meaning/scorer.ts').then(({ meaningScorer }) => meaningScorer(source));
    return scorer;
  }

  return {
    settings,
    names,
    runnable,
    ranker: rankerOf(field, meaning),
    agent: (name) => (field.placeOf(name) < 0 ? undefined : agentAt(field.placeOf(name))),
    agents,
    problems: () => JSON.parse(textOf(core.problems)),
    isStale: () => !isFresh({ paths, stamps: core.stamps }),
    async calibration() {
      const { withExcluded } = await import('./thresholds.ts');
      return withExcluded(agents(), JSON.parse(textOf(core.calibration)));
    },
    overlaps: async () => (await import('./overlaps.ts')).overlapsOf(agents()),
    async prepare() {
      checkedAt = 0;
      return (await meaning()) !== undefined;
    },
  };
}
