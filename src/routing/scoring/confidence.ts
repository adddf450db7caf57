/** Turns evidence into chances, and chances into what may be done unasked. */
import type { Contest, Evidence } from './evidence.ts';
import { fitted } from './fitted.ts';

export const bars = {
  /** The chance of being right from which an agent is dispatched unasked. A wrong edit costs more than a wrong read. */
  read: 0.76,
  edit: 0.8,
  hint: 0.2,
  /** The chance that any agent is right, below which the request fits none. */
  fits: 0.5,
  /** From here the words have settled it, and the embedding model is not asked. */
  settled: 0.85,
};

/** Two logistic regressions: whether the request is in scope, and if so whether the leader is right. */
export type Model = Record<'fits' | 'right', number[]>;

export interface Chances {
  /** That some agent is right. */
  fits: number;
  /** That the leader is. */
  leader: number;
}

export function logistic(weights: readonly number[], values: readonly number[]): number {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += weights[at]! * values[at]!;
  return 1 / (1 + Math.exp(-sum));
}

const fourth = (value: number): number => value * value * value * value;

/** Whatever else speaks for a leader, it is no likelier than a rival with the same score. */
const ceilingOf = ({ first, second, third }: Contest): number =>
  1 / (1 + fourth(fourth(second / first)) + fourth(fourth(third / first)));

/** Nor is it much less likely than its share of the scores, as when two agents tie and no other comes near. */
const floorOf = ({ first, second, third, tenth }: Contest): number =>
  (0.7 * first) / (first + second + third + 7 * tenth);

/** The richness of an agent with about forty words. */
const terse = 1;

export function chancesOf(
  contest: Contest,
  evidence: Evidence,
  model: Model = fitted[contest.meaning ? 'meaning' : 'words'],
): Chances {
  const values = Object.values(evidence);
  let fits = logistic(model.fits, values);
  let right = Math.max(logistic(model.right, values), floorOf(contest));
  if (evidence.triggered && evidence.richness < terse) {
    // An agent that says little else has its triggers for rules: a rival casts doubt on one, and unknown words do not.
    fits = Math.max(fits, 0.96);
    right = Math.max(right, 1 - fourth(contest.second / contest.first), 0.9 * evidence.outmatches);
  }
  // Words such as "the", and the first letters of a longer word, never make a fit, however few rivals there are.
  if (evidence.matchedNone && !contest.meaning) fits *= bars.hint;
  return { fits, leader: fits * Math.min(right, ceilingOf(contest)) };
}

/** Shares what the leader leaves among its rivals, keeping some back for agents that matched nothing. */
export function confidencesOf(best: number[], scores: Float32Array, { fits, leader }: Chances): number[] {
  const shares = best.map((agent) => fourth(scores[agent]! / scores[best[0]!]!));
  const rest = shares.reduce((sum, share) => sum + share, 0.15) - 1;
  return shares.map((share, place) => (place === 0 ? leader : Math.min(leader, ((fits - leader) * share) / rest)));
}
