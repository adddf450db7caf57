import type { Postings } from './postings.ts';

/** All that scoring needs to know of a registry. Every leaf is a typed array, so it is stored as it is. */
export type Tables = {
  /** Stems, openings and pairs, with their finished weights. */
  words: Postings;
  /** Terms that an agent has only in what it rules out. */
  ruledOut: Postings;
  /** Whole phrases. */
  triggers: Postings;
  useWhen: Postings;
  avoidWhen: Postings;
  /** Whole requests: 1 for an example, -1 for a counter-example. */
  requests: Postings;
  spelling: Spelling;
  /** By agent: 1 if it may edit, if it has triggers, and if it comes with routeslip. */
  edits: Uint8Array;
  hasTriggers: Uint8Array;
  packaged: Uint8Array;
  /** By agent: the share of its text that is examples. */
  exampleShares: Float32Array;
  /** By agent: how many different terms it has. */
  sizes: Uint32Array;
  /** By agent: the share of its terms that is its own, when each is split among those that have it. */
  distinctness: Float32Array;
  /** By agent: the confidence that its own examples call for, 0 when it has too few, or Infinity for a conflict. */
  thresholds: Float32Array;
};

/** The registry's words, for mending typos: run together in buckets of one first letter and length. */
export type Spelling = { letters: Uint8Array; starts: Uint32Array };

/** Longer triggers and criteria are matched by this many of their first words. */
export const longestPhrase = 8;
