/** Applies what the user has taught in this session to the same request and to similar ones. */
import type { Correction } from '../../../machines/work.ts';
import { addSlot, slotOf, weightAt } from '../index/postings.ts';
import type { Query } from '../scorer.ts';
import { type Lexicon, longestText } from './lexicon.ts';
import { bestOf } from './scorers.ts';
import { tuning } from './tuning.ts';
import { hash, phraseId, telling, type Word, wordsOf } from './words.ts';

/** A correction that a query follows. */
export interface Lesson {
  /** As a place in the index. */
  agent: number;
  /** Up to 1, and exactly 1 only for the same request. */
  likeness: number;
}

interface Said {
  words: Word[];
  /** The same for two texts that differ only in case, accents, spacing and punctuation. */
  id: number;
}

const remembered = new WeakMap<Correction, Said>();

function said(text: string): Said {
  const opening = text.slice(0, longestText);
  const words = wordsOf(opening);
  return { words, id: words.length > 0 ? phraseId(words, 'spelling') : hash(opening) };
}

const weightFor = ({ tables }: Lexicon, word: number, agent: number): number =>
  weightAt(tables.words, slotOf(tables.words, word), agent);

/** The agent that a request would have gone to, for a correction that was taught and never run. */
function likeliestFor({ tables, size }: Lexicon, words: Word[]): number {
  const scores = new Float32Array(size);
  for (const [at, { id, weight }] of telling(words).entries()) {
    addSlot(tables.words, slotOf(tables.words, id), weight / (1 + at), scores);
  }
  return bestOf(scores, 1)[0] ?? -1;
}

/** What set a request apart is what the wrong agent did not explain, so its own words count for little. */
function weighed(lexicon: Lexicon, words: Word[], wrong: number): Map<number, number> {
  const weights = new Map<number, number>();
  for (const word of telling(words)) {
    const explained = weightFor(lexicon, word.id, wrong);
    const novelty = explained > 0 ? 0.6 * Math.exp(-2 * Math.min(explained, 1.5)) : 1;
    const rarity = lexicon.rarityAt(slotOf(lexicon.tables.words, word.id));
    weights.set(word.id, word.weight ** 2 * rarity * novelty * (word === words[0] ? 0.5 : 1));
  }
  return weights;
}

/** How much of a corrected request another repeats, less what its other words say for the agent that leads anyway. */
function likenessOf(lexicon: Lexicon, taught: Word[], asked: Word[], wrong: number, leader: number): number {
  const before = weighed(lexicon, taught, wrong);
  const now = weighed(lexicon, asked, wrong);
  let shared = 0;
  let held = 0;
  for (const [word, weight] of now) {
    if (before.has(word)) shared += Math.min(weight, before.get(word)!);
    else held += Math.min(2, weightFor(lexicon, word, leader));
  }
  // A request that was never going to the wrong agent has less to learn from the mistake.
  if (leader !== wrong) held *= tuning.otherLeader;
  const total = (weights: Map<number, number>) => [...weights.values()].reduce((sum, weight) => sum + weight, 0);
  return shared && Math.min(0.99, shared / (total(before) ** 0.8 * total(now) ** 0.2) - tuning.leaderHolds * held);
}

/** Puts the agent of the closest correction, or the latest of equals, clearly first. */
export function applyCorrections(
  lexicon: Lexicon,
  query: Query,
  placeOf: (name: string) => number,
  scores: Float32Array,
): Lesson | undefined {
  if (!query.corrections?.length) return undefined;
  const { words, id } = said(query.text);
  const spellings = [id, said(query.request ?? query.text).id];
  const [leader = -1] = bestOf(scores, 1);
  let lesson: Lesson | undefined;
  for (const correction of query.corrections) {
    const agent = placeOf(correction.agent);
    if (agent < 0) continue;
    const taught = remembered.get(correction) ?? said(correction.request);
    remembered.set(correction, taught);
    const wrong = correction.from === undefined ? likeliestFor(lexicon, taught.words) : placeOf(correction.from);
    const likeness = spellings.includes(taught.id)
      ? 1
      : likenessOf(lexicon, taught.words, words, wrong === agent ? -1 : wrong, leader === agent ? -1 : leader);
    if (likeness >= (lesson?.likeness ?? tuning.similar)) lesson = { agent, likeness };
  }
  if (lesson) scores[lesson.agent] = 2 * (scores[leader] ?? 0) + lesson.likeness;
  return lesson;
}
