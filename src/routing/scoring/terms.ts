import { hash, join, type Word } from './words.ts';

/** Each kind of phrase is hashed from its own seed, so that one table holds them all. */
export const seeds = { triggers: 1, useWhen: 2, avoidWhen: 3, counterExamples: 4 } as const;
export const longestPhrase = 12;

export const phraseId = (seed: number, words: Word[]): number =>
  words.slice(0, longestPhrase).reduce((id, word) => join(id, word.id), seed);

/** Calls `visit` with each term of a text: its stems, their openings, and neighbouring pairs. */
export function eachTerm(words: Word[], visit: (term: number, weight: number, at: number) => void): void {
  words.forEach((word, at) => {
    visit(word.id, word.minor ? 0.1 : 1, at);
    if (!word.minor && word.stem.length >= 4) visit(hash(`${word.stem.slice(0, 4)}-`), 0.3, at);
    const next = words[at + 1];
    if (next) visit(join(word.id, next.id), word.minor || next.minor ? 0.1 : 0.3, at);
  });
}
