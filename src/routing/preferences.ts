/** Settles a tie among agents that fit about equally. It never lifts one that does not fit. */
import type { Agent } from '../registry/schema.ts';
import type { Catalog } from './catalog-types.ts';
import type { Ranking } from './scorer.ts';
import type { Occasion } from './ties/rules.ts';
import { standIns } from './ties/stand-ins.ts';
import { areEquivalent } from './ties/traits.ts';

export interface Settlement {
  agent: string;
  /** A sentence that says which rule decided. */
  reason: string;
  /** The chance that one of the tied agents is right, and whether that is enough to dispatch unasked. */
  confidence: number;
  sure: boolean;
  tied: string[];
}

/** The share of the leader's score from which agents for different jobs fit about equally. */
const ABOUT_EQUAL = 0.9;
/** How likely such agents must be, taken together, for the user's preference to send work unasked. */
const LIKELY = { read: 0.4, edit: 0.7 };

/**
 * Undefined when there is no tie, or when it is between different jobs and nothing of the user's decides it. Without
 * `cwd`, git is not asked what has changed.
 */
export async function settleTie(
  catalog: Catalog,
  ranking: Ranking,
  occasion: Occasion,
): Promise<Settlement | undefined> {
  const [leader, second] = ranking.ranked;
  if (!leader || !second || !ranking.fits) return undefined;
  const substitutes = standIns(catalog, ranking.ranked);
  const group = new Map([...substitutes, ...ranking.tied()].map((entry) => [entry.agent, entry]));
  const near = ranking.ranked.filter(({ score }) => score >= ABOUT_EQUAL * leader.score);
  const tied = [...new Set([...near, ...group.values()].map(({ agent }) => agent))];
  if (tied.length < 2 || ranking.contributions(leader.agent).corrections) return undefined;

  const { prefer } = await import('./ties/rules.ts');
  const agents = tied.map((name) => catalog.agent(name)!);
  const members = agents.filter(({ name }) => group.has(name));
  const isAlike = (agent: Agent) =>
    substitutes.some((entry) => entry.agent === agent.name) ||
    (group.has(agent.name) && areEquivalent(agents[0]!, agent));
  let verdict = await prefer(agents, isAlike, catalog.settings, occasion);
  // A near outsider is no reason to ask when one of the equivalent agents is surely right.
  if (!verdict && group.get(leader.agent)?.sure && members.every(isAlike)) {
    verdict = await prefer(members, isAlike, catalog.settings, occasion);
  }
  if (!verdict) return undefined;

  const { name: agent, examples, permissions } = verdict.winner;
  const own = group.get(agent) ?? near.find((entry) => entry.agent === agent)!;
  const together = Math.min(
    1,
    near.reduce((sum, { confidence }) => sum + confidence, 0),
  );
  // An agent whose examples set it a threshold, or put it in conflict, must still clear that.
  const isEligible = own.hint || examples.length === 0;
  return {
    agent,
    reason: `${fitsLike(tied.filter((name) => name !== agent))}; ${verdict.why}.`,
    confidence: Math.max(together, own.confidence),
    sure: own.sure || (isEligible && verdict.byUser && together >= LIKELY[permissions]),
    tied,
  };
}

function fitsLike(others: string[]): string {
  const named = others.length > 2 ? `${others[0]} and ${others.length - 1} others` : others.join(' and ');
  return `It fits about as well as ${named}`;
}
