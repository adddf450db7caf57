/** A catalog as one host sees it, so that an agent which the host cannot invoke never crowds out one that it can. */
import type { Candidate } from '../../../machines/values.ts';
import type { Agent, Host } from '../../registry/schema.ts';
import type { Catalog } from '../../routing/catalog-types.ts';
import type { Query, Ranked, Ranking } from '../../routing/scorer.ts';

export interface HostView {
  catalog: Catalog;
  /** Undefined unless the host's model may invoke it. */
  invocable(name: string): Agent | undefined;
  /** Whether a candidate of a decision made on `catalog` clears its agent's threshold for hints. */
  clears(candidate: Candidate): boolean;
}

/** Agents are decoded only as they come up in rankings. After this many reruns it is cheaper to look at them all. */
const MOST_RERUNS = 3;

export function viewFor(host: Host, catalog: Catalog): HostView {
  const hasPreferences = catalog.settings.priorityOrder.length + catalog.settings.contextRules.length > 0;
  const barred = new Set<string>();
  /** For each agent, the lowest confidence at which the ranker has found it worth a hint. */
  const bars = new Map<string, number>();

  function invocable(name: string): Agent | undefined {
    const agent = catalog.agent(name);
    return agent?.hosts?.[host] && !agent.manual ? agent : undefined;
  }

  function noted(entries: Ranked[]): Ranked[] {
    for (const { agent, confidence, hint } of entries) {
      if (hint) bars.set(agent, Math.min(confidence, bars.get(agent) ?? 1));
    }
    return entries;
  }

  function byWords(query: Query, reruns = 0): Ranking {
    const ranking = catalog.ranker.byWords({ ...query, exclude: [...(query.exclude ?? []), ...barred] });
    const ranked = ranking.ranked.map(({ agent }) => agent);
    if (ranked.every(invocable)) {
      // Finding who is tied is dear. A hint needs it only to apply preferences, or to name one of a crowd of equals.
      const needsTies = hasPreferences || !ranking.ranked.some(({ hint }) => hint);
      const tied = () => (needsTies ? noted(ranking.tied().filter(({ agent }) => invocable(agent))) : []);
      return { ...ranking, ranked: noted(ranking.ranked), tied };
    }
    for (const name of reruns < MOST_RERUNS ? ranked : catalog.names) if (!invocable(name)) barred.add(name);
    return byWords(query, reruns + 1);
  }

  return {
    catalog: {
      ...catalog,
      // These two say what to do when unsure, and a hint does nothing.
      settings: { ...catalog.settings, routingMode: 'context', fallback: undefined },
      ranker: { ...catalog.ranker, byWords: (query) => byWords(query) },
    },
    invocable,
    clears: ({ agent, confidence }) => confidence >= (bars.get(agent) ?? 1),
  };
}
