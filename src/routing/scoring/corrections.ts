/** Applies what the user has taught in this session to the same request and to similar ones. */
import type { Correction } from '../../../machines/work.ts';
import { slotOf, weightAt } from '../index/postings.ts';
import type { Query } from '../scorer.ts';
import { type Lexicon, longestText } from './lexicon.ts';
import { phraseId, telling, type Word, wordsOf } from './words.ts';

/** A correction that bears on a query. Agents are places in the index, and -1 is none. */
export interface Lesson {
  agent: number;
  from: number;
  /** From 0 to 1, and exactly 1 only for the same request. */
  likeness: number;
}

export const pull = { least: 0.12, gain: 3, discount: 2, explained: 0.6, verb: 0.5, power: 0.5 };

interface Said {
  words: Word[];
  id: number;
}

const remembered = new WeakMap<Correction, Said>();

function said(text: string): Said {
  const words = wordsOf(text.slice(0, longestText));
  return { words, id: words.length > 0 ? phraseId(words, 'spelling') : phraseId([]) + text.length };
}

/** How much of their telling words two requests share. Words that led to the wrong agent count for less. */
function likenessOf(lexicon: Lexicon, taught: Word[], asked: Word[], from: number): number {
  const weighed = (words: Word[]) => {
    const weights = new Map<number, number>();
    for (const word of telling(words)) {
      const slot = slotOf(lexicon.tables.words, word.id);
      const explained = weightAt(lexicon.tables.words, slot, from) > 0 ? pull.explained : 1;
      weights.set(word.id, word.weight * lexicon.rarityAt(slot) * explained * (word === words[0] ? pull.verb : 1));
    }
    return weights;
  };
  const [left, right] = [weighed(taught), weighed(asked)];
  const total = (weights: Map<number, number>) => [...weights.values()].reduce((sum, weight) => sum + weight, 0);
  const shared = [...left].reduce((sum, [id, weight]) => sum + Math.min(weight, right.get(id) ?? 0), 0);
  return shared && Math.min(0.99, shared / (total(left) ** pull.power * total(right) ** (1 - pull.power)));
}

/** The correction that is closest to a query, and the latest of equals. */
export function lessonFor(lexicon: Lexicon, query: Query, placeOf: (name: string) => number): Lesson | undefined {
  if (!query.corrections?.length) return undefined;
  const instruction = said(query.text);
  const whole = query.request === undefined ? instruction : said(query.request);
  let closest: Lesson | undefined;
  for (const correction of query.corrections) {
    const agent = placeOf(correction.agent);
    if (agent < 0) continue;
    const taught = remembered.get(correction) ?? said(correction.request);
    remembered.set(correction, taught);
    const from = correction.from === undefined ? -1 : placeOf(correction.from);
    const same = taught.id === whole.id || taught.id === instruction.id;
    const likeness = same ? 1 : likenessOf(lexicon, taught.words, lexicon.analyse(query.text).words, from);
    if (likeness >= (closest?.likeness ?? pull.least)) closest = { agent, from, likeness };
  }
  return closest;
}

export function applyLesson({ agent, from, likeness }: Lesson, scores: Float32Array): void {
  if (from >= 0 && from !== agent) scores[from]! *= Math.max(0.1, 1 - pull.discount * likeness);
  if (likeness === 1) scores[agent] = 1 + scores.reduce((most, score) => Math.max(most, score));
  // An agent that is never chosen by fit, or should avoid the request, has no score yet. The user outranks both.
  else scores[agent]! += pull.gain * (likeness - pull.least);
}
