/** Finds the registry's word that is one slip of the finger away from an unknown one. */
import type { Spelling } from '../index/tables.ts';

const shortest = 4;
const longest = 20;
const spellable = /^[a-z]{4,20}$/;

/** Typists rarely miss the first letter, and so it can choose the bucket. */
const bucketOf = (word: string, length = word.length): number => (word.charCodeAt(0) - 97) * (longest + 2) + length;

export function spellingOf(words: ReadonlySet<string>): Spelling {
  const buckets = Array.from({ length: 26 * (longest + 2) }, () => '');
  for (const word of words) {
    // Descriptions say "translates" where requests say "translate".
    const forms = word.endsWith('s') && !words.has(word.slice(0, -1)) ? [word, word.slice(0, -1)] : [word];
    for (const form of forms) if (spellable.test(form)) buckets[bucketOf(form)] += form;
  }
  const starts = new Uint32Array(buckets.length + 1);
  for (const [at, bucket] of buckets.entries()) starts[at + 1] = starts[at]! + bucket.length;
  return { letters: Buffer.from(buckets.join(''), 'latin1'), starts };
}

/** Whether the `length` letters at `from` are what was meant by `typed`. */
function isSlip(typed: string, letters: Uint8Array, from: number, length: number): boolean {
  let head = 1;
  while (head < length && typed.charCodeAt(head) === letters[from + head]) head++;
  const most = Math.min(length, typed.length) - head;
  let tail = 0;
  while (tail < most && typed.charCodeAt(typed.length - 1 - tail) === letters[from + length - 1 - tail]) tail++;
  // Short words lie close together: "cake" is not a slip for "case", nor "site" for "suite", though "slak" is for "slack".
  const unheard = () => letters[from + head] === letters[from + head - 1] || typed[head] === 'k';
  if (length > typed.length) return tail === most && (length > 6 || (tail > 0 && (length > 5 || unheard())));
  if (length < typed.length) return tail === most && (length > 5 || typed[head] === typed[head - 1]);
  if (most - tail === 1) return length > 6;
  const swapped = typed.charCodeAt(head) === letters[from + head + 1];
  return most - tail === 2 && swapped && typed.charCodeAt(head + 1) === letters[from + head];
}

export function respell({ letters, starts }: Spelling, typed: string): string | undefined {
  if (!spellable.test(typed)) return undefined;
  for (const length of [typed.length, typed.length + 1, typed.length - 1]) {
    if (length < shortest) continue;
    const bucket = bucketOf(typed, length);
    for (let from = starts[bucket]!; from < starts[bucket + 1]!; from += length) {
      if (isSlip(typed, letters, from, length)) return String.fromCharCode(...letters.subarray(from, from + length));
    }
  }
  return undefined;
}
