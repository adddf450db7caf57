/** Settles a tie among agents that fit about equally. It never lifts one that does not fit. */
import type { Agent } from '../registry/schema.ts';
import type { Catalog } from './catalog-types.ts';
import type { Ranked, Ranking } from './scorer.ts';
import { wordsOf } from './scoring/words.ts';
import { meritIn } from './ties/priority.ts';
import type { Occasion } from './ties/rules.ts';

export interface Settlement {
  agent: string;
  /** A sentence that says which rule decided. */
  reason: string;
  /** The chance that one of the tied agents is right, and whether that is enough to dispatch unasked. */
  confidence: number;
  sure: boolean;
  tied: string[];
}

/** The share of the leader's score from which any agent fits about equally. */
const ABOUT_EQUAL = 0.9;
/** The same for an agent that does the leader's job, but has no triggers or examples to score with. */
const STANDING_IN = 0.5;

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
  const alike = new Map([...standIns(catalog, ranking.ranked), ...ranking.tied()].map((entry) => [entry.agent, entry]));
  const near = ranking.ranked.filter(({ score, hint }) => hint && score >= ABOUT_EQUAL * leader.score);
  const tied = [...new Set([leader, ...alike.values(), ...near].map(({ agent }) => agent))];
  if (tied.length < 2 || ranking.contributions(leader.agent).corrections) return undefined;

  const { prefer } = await import('./ties/rules.ts');
  const agents = tied.map((name) => catalog.agent(name)!);
  const verdict = await prefer(agents, (agent) => alike.has(agent.name), catalog.settings, occasion);
  if (!verdict) return undefined;

  const agent = verdict.winner.name;
  const together = Math.min(
    1,
    near.reduce((sum, { confidence }) => sum + confidence, 0),
  );
  const asGroup = alike.get(agent);
  return {
    agent,
    reason: `${fitsLike(tied.filter((name) => name !== agent))}; ${verdict.why}.`,
    confidence: Math.max(together, asGroup?.confidence ?? leader.confidence),
    sure: leader.sure || asGroup?.sure === true || (verdict.byUser && together >= 0.5),
    tied,
  };
}

/**
 * A leader from an agents file and the installed agents for the same job, each as sure as the leader is. Any of them
 * may stand in for a packaged leader; for one of the user's own, only those that `priorityOrder` names.
 */
function standIns(catalog: Catalog, [leader, ...others]: Ranked[]): Ranked[] {
  const first = leader && catalog.agent(leader.agent);
  const { priorityOrder } = catalog.settings;
  const mayYield = first?.origin === 'packaged' || (first?.origin === 'configured' && priorityOrder.length > 0);
  if (!leader || !first || !mayYield) return [];
  const [job] = first.capabilities;
  const rivals = others.filter(({ agent: name, score }) => {
    const agent = catalog.agent(name)!;
    if (agent.origin === 'packaged' || agent.origin === 'configured') return false;
    if (first.origin === 'configured' && meritIn(priorityOrder, agent) === 0) return false;
    const sameJob = job !== undefined && agent.capabilities[0] === job && score >= STANDING_IN * leader.score;
    return sameJob || titleOf(agent) === titleOf(first);
  });
  return rivals.length > 0 ? [leader, ...rivals.map(({ agent }) => ({ ...leader, agent }))] : [];
}

/** A name less its plugin and its endings, so that `kit:code-review` and `code-reviewer` agree. */
const titleOf = ({ name }: Agent): string =>
  wordsOf(name.slice(name.lastIndexOf(':') + 1))
    .map(({ stem }) => stem)
    .join(' ');

function fitsLike(others: string[]): string {
  const named = others.length > 2 ? `${others[0]} and ${others.length - 1} others` : others.join(' and ');
  return `It fits about as well as ${named}`;
}
