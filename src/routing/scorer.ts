import type { Correction } from '../../machines/work.ts';
import type { Profile } from './index/profile.ts';

/** One job, as read from a request. */
export interface Query {
  /** The instruction: what chooses the agent. */
  text: string;
  /** The job in the user's own words, payload included, so that a correction of it is recognised. */
  request?: string;
  corrections?: readonly Correction[];
  /** Agents that must not be chosen. */
  exclude?: readonly string[];
}

/** One source of evidence. It adds to or scales `scores`, which holds a number for each agent in index order. */
export interface Scorer {
  readonly name: string;
  score(query: Query, scores: Float32Array): void | Promise<void>;
}

export interface Ranked {
  agent: string;
  /** How much of the query this agent explains. Comparable between queries on one registry. */
  score: number;
  /** The chance that this is the right agent. */
  confidence: number;
  /** Whether that is enough to dispatch this agent unasked. */
  sure: boolean;
  /** Whether that is enough to mention it in a hint. */
  hint: boolean;
}

export interface Ranking {
  /** At most ten, best first; empty when nothing matches at all. */
  ranked: Ranked[];
  /** False when the query most likely belongs to no agent. */
  fits: boolean;
  /** One short sentence for the user on why an agent ranks where it does. */
  reason(agent: string): string;
  /** What each scorer gave an agent, by scorer name. */
  contributions(agent: string): Record<string, number>;
  /**
   * The leader and the agents that are like it and fit about as well, such as three code reviewers; empty when it
   * stands alone. Each has the group's confidence: the chance that one of them is right.
   */
  tied(): Ranked[];
}

/** Combines the scorers into calibrated rankings. */
export interface Ranker {
  /** By corrections and words alone: microseconds, so the splitter may call it for every clause. */
  byWords(query: Query): Ranking;
  /** Climbs on to the embedding model when there is one and the words have not settled it. */
  rank(query: Query): Promise<Ranking>;
}

/** What the embedding model's scorer is given. */
export interface MeaningSource {
  /** The folder where a pulled model lives. */
  state: string;
  /** In index order. It decodes every agent. */
  profiles(): Profile[];
}
