/** Text in, words out: the same for requests and for agents, so that the two can meet. */
import { stem } from 'porter2';
import { broaderWords, clippedWords, minorWords, plainWords } from './english.ts';
import { tuning } from './tuning.ts';

export interface Word {
  /** As written, in lower case and without accents. */
  text: string;
  stem: string;
  /** The hash of its stem, which is how the index knows it. */
  id: number;
  /** As `id`, but "implementation" differs from "implement" and "implements". */
  form: number;
  /** The hash of `text`. */
  spelling: number;
  /** The hash of its first letters, which joins "translator" to "translation"; 0 for a short or minor word. */
  opening: number;
  /** A word such as "the", which says nothing alone. */
  minor: boolean;
  /** How much it says in any registry, up to 1. */
  weight: number;
  /** A word for its field, such as "code" for "parser". */
  broader: string | undefined;
}

const longestWord = 40;
const mostRemembered = 50_000;
const firstIdeograph = 0x2e80;
const derived = /(?:ion|ment|er|or|ity|nce)s?$/;

export function hash(text: string): number {
  let value = 0x811c9dc5 | 0;
  for (let at = 0; at < text.length; at++) value = Math.imul(value ^ text.charCodeAt(at), 0x01000193);
  return value ^ (value >>> 15);
}

/** One hash for two in a row. */
export const join = (first: number, second: number): number =>
  Math.imul((first << 13) | (first >>> 19), 0x9e3779b1) ^ second;

/** One hash for a run of words. */
export const phraseId = (words: readonly Word[], by: 'id' | 'form' | 'spelling' = 'id'): number =>
  words.reduce((id, word) => join(id, word[by]), 1);

export const telling = (words: readonly Word[]): Word[] => words.filter((word) => !word.minor);

const remembered = new Map<string, Word>();

export function wordOf(text: string): Word {
  let word = remembered.get(text);
  if (!word) {
    if (remembered.size >= mostRemembered) remembered.clear();
    word = describe(text);
    remembered.set(text, word);
  }
  return word;
}

function describe(text: string): Word {
  const whole = clippedWords.get(text) ?? text;
  const root = whole.length > longestWord ? whole : stem(whole);
  const id = hash(root);
  const minor = minorWords.has(text);
  const letters = root.charCodeAt(0) >= firstIdeograph ? 2 : 5;
  return {
    text,
    stem: root,
    id,
    form: whole.length > root.length + 1 && derived.test(whole) ? ~id : id,
    spelling: join(hash(text), 1),
    opening: minor || root.length < letters ? 0 : ~hash(root.slice(0, letters)),
    minor,
    weight: minor ? tuning.minorWord : plainWords.has(root) ? tuning.plainWord : 1,
    broader: broaderWords.get(root),
  };
}

/** Dashes, curly quotation marks and arrows only part words, as ASCII punctuation does. */
const beyondAscii = /[^\s -~\u2010-\u2027\u2190-\u21ff]/;
const asciiWord = /[a-z\d]+(?:\+\+|#(?!\w))?/g;

export function wordsOf(text: string): Word[] {
  const pieces = beyondAscii.test(text) ? piecesOf(text) : text.toLowerCase().match(asciiWord);
  return pieces?.map(wordOf) ?? [];
}

// Unicode classes and the segmenter each take milliseconds to start, so English never builds them.
let unicode: { word: RegExp; unspaced: RegExp } | undefined;
let segmenter: Intl.Segmenter | undefined;

function piecesOf(text: string): string[] {
  const scripts = ['Han', 'Hiragana', 'Katakana', 'Thai', 'Lao', 'Khmer', 'Myanmar'];
  unicode ??= {
    word: /[\p{L}\p{N}][\p{L}\p{N}\p{M}]{0,199}(?:\+\+|#(?!\w))?/gu,
    unspaced: new RegExp(`[${scripts.map((script) => String.raw`\p{sc=${script}}`).join('')}]`, 'u'),
  };
  const { word, unspaced } = unicode;
  const bare = text.normalize('NFKD').replace(/[\u0300-\u036f]|[\u00ad\u200b]/g, '');
  const pieces = bare.normalize('NFC').toLowerCase().replaceAll('ß', 'ss').match(word) ?? [];
  return pieces.flatMap((piece) => {
    if (!beyondAscii.test(piece) || !unspaced.test(piece)) return piece;
    segmenter ??= new Intl.Segmenter('und', { granularity: 'word' });
    return Array.from(segmenter.segment(piece), ({ segment }) => segment);
  });
}

/**
 * Calls `visit` with each term of a text: stems, spellings, openings and pairs. It gets the term's weight, the place of
 * its word, and whether it holds a minor word.
 */
export function eachTerm(
  words: readonly Word[],
  visit: (term: number, weight: number, at: number, minor: boolean) => void,
): void {
  let lastTelling: Word | undefined;
  for (let at = 0; at < words.length; at++) {
    const word = words[at]!;
    const before = words[at - 1];
    visit(word.id, word.weight, at, word.minor);
    if (before && (before.minor || word.minor)) visit(join(before.id, word.id), tuning.minorPair, at, true);
    if (word.minor) continue;
    visit(word.spelling, word.weight * tuning.spelling, at, false);
    if (word.opening) visit(word.opening, word.weight * tuning.opening, at, false);
    // Order is ignored, so that "review the code" meets "code review".
    if (lastTelling) visit(join(lastTelling.id ^ word.id, lastTelling.id & word.id), tuning.pair, at, false);
    lastTelling = word;
  }
}
