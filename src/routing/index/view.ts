/** A Catalog over an index's core, whether that was read from the file or just compiled. */
import { isFresh } from '../../registry/fingerprint.ts';
import type { Agent } from '../../registry/schema.ts';
import type { Catalog } from '../catalog-types.ts';
import { hasModel } from '../meaning/installed.ts';
import type { Scorer } from '../scorer.ts';
import { fieldOf, rankerOf } from '../scoring/ranker.ts';
import type { Core, Heading } from './core.ts';
import { textOf } from './pack.ts';
import { profilesOf } from './profile.ts';

/** Milliseconds before a catalog that found no model looks for one again. */
const modelCheckEvery = 1000;

/** `atHand` are the agents themselves, which alone can hold a library's functions. */
export function viewOf(core: Core, state: string, atHand: readonly Agent[] = []): Catalog {
  const { names, settings, runnable, paths } = JSON.parse(textOf(core.heading)) as Heading;
  const decoded = [...atHand];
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
    if (!hasModel(state)) return undefined;
    const source = { state, profiles: () => profilesOf(agents()) };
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
