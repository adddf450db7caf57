import { AgentSpec, Settings } from '../../../src/registry/schema.ts';
import { catalogOf } from '../../../src/routing/catalog.ts';

/** A catalog of agents given in short form. Unlike a user's, they may be `manual`. */
export function catalogFor(specs) {
  const agents = specs.map(({ manual, ...spec }) => ({
    ...AgentSpec.parse(spec),
    ...{ manual, run: [], kind: 'agent', origin: 'configured', capabilities: [] },
  }));
  const fingerprint = { paths: [], stamps: new Float64Array() };
  return catalogOf({ agents, settings: Settings.parse({}), problems: [], runnable: '', fingerprint }, 'no-state');
}

export const rankerFor = async (specs) => (await catalogFor(specs)).ranker;
