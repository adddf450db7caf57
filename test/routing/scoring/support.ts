import { registryOf } from '../../../src/registry/load.ts';
import { catalogOf } from '../../../src/routing/catalog.ts';
import { scratch } from '../../support/sandbox.ts';

/** A catalog of agents as a program would give them, except that they may be `manual`. */
export function catalogFor(specs) {
  const registry = registryOf(specs.map(({ manual, ...spec }) => spec));
  for (const [at, agent] of registry.agents.entries()) agent.manual = specs[at].manual;
  return catalogOf(registry, scratch());
}

export const rankerFor = async (specs) => (await catalogFor(specs)).ranker;
