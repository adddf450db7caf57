import { stemmer } from 'stemmer';

export interface Word {
  /** As written, in lower case and without accents. */
  text: string;
  stem: string;
  /** The stem's hash, which is how the index knows it. */
  id: number;
  /** A word such as "the", which says little alone. */
  minor: boolean;
}

const minorWords = new Set(
  `a about also am an and any are as at be been but by can could did do does for from had has have he her him his how i
  if in into is it its just let lets me my need now of on or our please she should so some than that the their them then
  there these they this those to too us want was we were what when where which who will with would you your s t d ll m re
  ve`.split(/\s+/),
);

/** Clipped forms that no stemmer joins to the whole word, by stem. */
const wholeForms = new Map([
  ['doc', 'document'],
  ['repo', 'repositori'],
  ['config', 'configur'],
  ['vuln', 'vulner'],
  ['dep', 'depend'],
  ['db', 'databas'],
  ['k8', 'kubernet'],
]);

export function hash(text: string): number {
  let value = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) value = Math.imul(value ^ text.charCodeAt(at), 0x01000193);
  return value;
}

/** One hash for two in a row. */
export const join = (first: number, second: number): number =>
  Math.imul((first << 13) | (first >>> 19), 0x9e3779b1) ^ second;

const seen = new Map<string, Word>();

function wordOf(text: string): Word {
  let word = seen.get(text);
  if (!word) {
    const cut = text.length > 40 ? text : stemmer(text);
    const stem = wholeForms.get(cut) ?? cut;
    word = { text, stem, id: hash(stem), minor: minorWords.has(text) };
    if (seen.size > 100_000) seen.clear();
    seen.set(text, word);
  }
  return word;
}

export function wordsOf(text: string): Word[] {
  const folded = text.normalize('NFKD').replace(/[\u0300-\u036f]/g, '');
  return (folded.toLowerCase().match(/[\p{L}\p{N}\p{M}]+/gu) ?? []).map(wordOf);
}
