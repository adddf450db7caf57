import { RouteslipError } from '../support/errors.ts';
import { checkAgentCount, readAgentsFile, repeatedNames, withFallback } from './agents-file.ts';
import { capabilitiesOf } from './capabilities.ts';
import { addScenarios } from './discovery/definitions.ts';
import { discover } from './discovery/discover.ts';
import type { Scenarios } from './discovery/scan.ts';
import { type Fault, judge, sentenceOf } from './faults.ts';
import { Watch } from './fingerprint.ts';
import { runnableOf } from './grants.ts';
import { findName } from './names.ts';
import { overlay } from './overlay.ts';
import type { Place } from './place.ts';
import { readPreferencesFile } from './preferences-file.ts';
import type { Problem, Registry } from './registry.ts';
import { type Agent, type AgentInput, AgentList, type Settings } from './schema.ts';

/** Reads the agents that a place sees. `memo` is that of the last load, if there was one. */
export async function loadRegistry(place: Place, memo?: unknown): Promise<Registry> {
  const watch = new Watch();
  watch.add(place.agentsFile);
  const configured = readAgentsFile(place, readPreferencesFile(place, watch));
  const { document, settings } = configured;
  const found = settings.discover ? discover(place, settings.excludePlugins, watch, memo) : undefined;
  const { agents, problems } = overlay(configured, found?.agents ?? []);
  checkAgentCount(agents.length, `${place.agentsFile}, with what is installed`);
  return {
    agents,
    settings: withFallback(settings, agents, (faults) => document.error(faults)),
    problems: [...problems, ...(found?.problems ?? []), ...handOut(found?.strayScenarios ?? [], agents)],
    runnable: runnableOf(configured.agents, settings),
    fingerprint: watch.fingerprint(),
    memo: found?.memo,
  };
}

/** Gives each set of scenarios to the agent that it names, and reports those that name none. */
function handOut(scenarios: readonly Scenarios[], agents: readonly Agent[]): Problem[] {
  const names = agents.map(({ name }) => name);
  return scenarios.flatMap((one): Problem[] => {
    const agent = agents[names.indexOf(findName(names, one.name) ?? '')];
    if (agent) addScenarios(agent, one);
    const message = `Skipped. It is for ${JSON.stringify(one.name)}, and there is no such agent.`;
    return agent ? [] : [{ kind: 'broken', file: one.file, message, fix: 'Set "skill" to the name of an agent.' }];
  });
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
    (spec): Agent => ({
      ...spec,
      run: [spec.run ?? []].flat(),
      kind: 'agent',
      origin: 'configured',
      capabilities: capabilitiesOf(spec),
    }),
  );
  const repeats = repeatedNames(agents);
  if (repeats.length > 0) throw refuse(repeats);
  return {
    agents,
    settings: withFallback(settings, agents, refuse),
    problems: [],
    runnable: runnableOf(agents, settings),
    fingerprint: new Watch().fingerprint(),
  };
}
