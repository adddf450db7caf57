import { RouteslipError } from '../support/errors.ts';
import { checkAgentCount, readAgentsFile, repeatedNames, withFallback } from './agents-file.ts';
import { type Fault, judge, sentenceOf } from './faults.ts';
import { Watch } from './fingerprint.ts';
import { runnableOf } from './grants.ts';
import type { Place } from './place.ts';
import type { Registry } from './registry.ts';
import { type Agent, type AgentInput, AgentList, type Settings } from './schema.ts';

/** Reads the agents that a place sees. `memo` is that of the last load, if there was one. */
export async function loadRegistry(place: Place, _memo?: unknown): Promise<Registry> {
  const watch = new Watch();
  watch.add(place.agentsFile);
  const { document, agents, settings } = readAgentsFile(place);
  return {
    agents,
    settings: withFallback(settings, agents, (faults) => document.error(faults)),
    problems: [],
    runnable: runnableOf(agents, settings),
    fingerprint: watch.fingerprint(),
  };
}

/** The registry of agents that a program gives. Nothing is read or discovered. */
export function registryOf(inputs: readonly AgentInput[], given: Partial<Settings> = {}): Registry {
  const refuse = (faults: Fault[]) =>
    new RouteslipError(
      'config',
      faults
        .slice(0, 5)
        .map((fault) => sentenceOf(fault, 'The options'))
        .join('\n'),
    );
  checkAgentCount(inputs.length, 'The list');
  const verdict = judge(AgentList, { ...given, agents: inputs, discover: false });
  if (verdict.faults) throw refuse(verdict.faults);

  const { agents: specs, ...settings } = verdict.value;
  const agents = specs.map(
    (spec): Agent => ({ ...spec, run: [spec.run ?? []].flat(), kind: 'agent', origin: 'configured', capabilities: [] }),
  );
  const repeats = repeatedNames(agents, (at) => `as agents[${at}]`);
  if (repeats.length > 0) throw refuse(repeats);
  return {
    agents,
    settings: withFallback(settings, agents, refuse),
    problems: [],
    runnable: runnableOf(agents, settings),
    fingerprint: new Watch().fingerprint(),
  };
}
