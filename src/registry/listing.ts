import type { Problem } from './registry.ts';
import type { Agent } from './schema.ts';

type Shown = 'name' | 'description' | 'kind' | 'capabilities' | 'file' | 'origin' | 'plugin' | 'manual' | 'hosts';
type Criteria = 'intent' | 'triggers' | 'useWhen' | 'avoidWhen';

/** What faces show of the registry. Runners stay out of it, since their settings may hold secrets. */
export interface Listing {
  agents: Pick<Agent, Shown | Criteria>[];
  problems: Problem[];
}

export interface ListingFilter {
  /** Words that must all occur in the name, description or capabilities, in any case. */
  text?: string;
  capability?: string;
  kind?: string;
}

/** A string as `filter` is its `text`. */
export function listingOf(agents: readonly Agent[], problems: Problem[], filter: string | ListingFilter = {}): Listing {
  const { text = '', capability, kind } = typeof filter === 'string' ? ({ text: filter } as ListingFilter) : filter;
  const words = [...new Set(text.toLowerCase().match(/\S+/g))];
  const matching = agents.filter((agent) => {
    if (kind && agent.kind !== kind) return false;
    if (capability && !agent.capabilities.includes(capability)) return false;
    const searched = `${agent.name} ${agent.description} ${agent.capabilities.join(' ')}`.toLowerCase();
    return words.every((word) => searched.includes(word));
  });
  return { agents: matching.map(entryOf), problems };
}

function entryOf(agent: Agent): Listing['agents'][number] {
  const { name, description, kind, capabilities, file, origin, plugin, manual, hosts } = agent;
  const { intent, triggers, useWhen, avoidWhen } = agent;
  return {
    name,
    description,
    kind,
    capabilities,
    file,
    origin,
    plugin,
    manual,
    hosts,
    intent,
    triggers,
    useWhen,
    avoidWhen,
  };
}
