/** Finds the agents, skills, commands and MCP servers that the user's coding CLIs have. It only reads. */
import type { Watch } from '../fingerprint.ts';
import { type Place, projectFolders } from '../place.ts';
import type { Problem } from '../registry.ts';
import type { Agent } from '../schema.ts';
import { readSwitches } from './claude-settings.ts';
import { agentsOf, type Offer, readShelves } from './definitions.ts';
import { readPlugin } from './plugin-parts.ts';
import { readPlugins } from './plugins.ts';
import { type Memo, Reader } from './reader.ts';
import type { Scenarios } from './scan.ts';
import { readServers } from './servers.ts';

export interface Discovery {
  agents: Agent[];
  /** Those that sit beside no skill, and so are for the agent that they name. */
  strayScenarios: Scenarios[];
  problems: Problem[];
  memo: Memo;
}

export function discover(place: Place, excludePlugins: readonly string[], watch: Watch, memo: unknown): Discovery {
  const reader = new Reader(watch, memo);
  const projects = projectFolders(place);
  const switches = readSwitches(reader, place.env, projects);
  const shelved = readShelves(reader, place, projects);
  // Our own plugin's commands only call routeslip.
  const excluded = new Set(['routeslip', ...excludePlugins].map((name) => name.toLowerCase()));
  const plugins = readPlugins(reader, place, switches.plugins, shelved.plugins).filter(({ name, id }) =>
    [name, id, id.split('@')[0] ?? id].every((alias) => !excluded.has(alias.toLowerCase())),
  );
  const sources = [shelved, ...plugins.map((plugin) => readPlugin(reader, plugin))];

  const offers = sources.flatMap(({ offers }) => offers.flatMap((offer) => switched(offer, switches.skills)));
  const servers = readServers(reader, { place, projects, plugins, refusedServers: switches.refusedServers });
  return {
    agents: distinctlyNamed([...agentsOf(offers, reader), ...servers]),
    strayScenarios: sources.flatMap(({ strays }) => strays),
    problems: reader.problems,
    memo: reader.memo,
  };
}

/** An offer as Claude Code's `skillOverrides` leave it. */
function switched(offer: Offer, overrides: Map<string, string>): Offer[] {
  const state = offer.host === 'claude' && offer.shelf.kind !== 'agent' ? overrides.get(offer.name) : undefined;
  if (state !== 'user-invocable-only') return state === 'off' ? [] : [offer];
  return [{ ...offer, found: { ...offer.found, definition: { ...offer.found.definition, manual: true } } }];
}

/** Live entries can share a name, as a skill and an agent do. The later one takes its kind or its host as a prefix. */
function distinctlyNamed(agents: Agent[]): Agent[] {
  const taken = new Set(agents.map(({ name }) => name));
  const holders = new Map<string, Agent>();
  for (const agent of agents) {
    const holder = holders.get(agent.name);
    if (holder) {
      const prefix = holder.kind === agent.kind ? Object.keys(agent.run[0] ?? {})[0] : agent.kind;
      while (taken.has(agent.name)) agent.name = `${prefix}:${agent.name}`;
      taken.add(agent.name);
    }
    holders.set(agent.name, agent);
  }
  return agents;
}
