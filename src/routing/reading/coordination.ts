/** Signs that an "and" or a comma joins words inside one clause, and not two clauses. */
import { isInflected, opener, openingWords, verbs } from './words.ts';

/** Whether a text ends on a word that may be a verb: the first half of "drag and drop". */
export const endsOnVerb = (text: string): boolean =>
  text.includes(' ') && verbs.has(text.slice(text.lastIndexOf(' ') + 1).toLowerCase());

/** Whether a text stops where it cannot: "a script to fetch", "the difference between X", "compare X". */
export function dangles(text: string): boolean {
  if (
    /\b(?:between|both)(?: \S+){1,3}$|^compare(?: \S+){1,2}$|(?:^|\b(?:to|wanna|you) )(?:go|try|come)$/i.test(
      text.slice(-80),
    )
  )
    return true;
  return (
    endsOnVerb(text) &&
    /\b(?:can|should|will|must|we|i|they|(?:how|script|function|tool|way|able) to) \S+$/i.test(text.slice(-60))
  );
}

const embedded = /.\b(?:how|that|which|where|so|when|whether|to (\w+))\b|^(?:how|when|make \w+ (\w+))\b/gi;

/** Whether a text ends inside a subordinate clause, which the next verb may continue: "a job that builds it". */
export function isEmbedding(text: string): boolean {
  return [...text.slice(0, 300).matchAll(embedded)].some(([, infinitive, caused]) => {
    const verb = infinitive ?? caused;
    return verb === undefined || verbs.has(verb.toLowerCase());
  });
}

/** Whether a text opens with a verb that has its subject further back: "…and posts the result". */
export const continuesSubject = (text: string): boolean => isInflected(openingWords(text, 1)[0] ?? '');

/** Whether a clause asks more about the thing before it: "…and what kind do I need". */
export const asksMore = (text: string): boolean =>
  /^(?:(?:what|which) (?:kind|type|sort|one|other|else)s?\b(?! of)|(?:tell|ask) (?:him|her)\b|one for\b|have to\b|don't know\b|(?:tell me|state) what (?:you|they|it)\b|why$)/i.test(
    text,
  );

/** Whether a text is a verb and a pronoun for what was just made: "review it". */
export const actsOnIt = (text: string): boolean =>
  /^(?:it|one|them|that|both|those)$/.test(openingWords(text, 2)[1] ?? '');

const scene = opener('according to, based on, per, in, on, for, from, with, when, whenever, if, since, because, as');

export const setsScene = (text: string): boolean => scene(text) !== undefined;

/** Whether two verbs stand together inside one phrase: "the build and deploy process", "how we tag and ship it". */
export function sharesObject(before: string, after: string, bare: boolean): boolean {
  // "Sign in and sign out".
  if (/ (\w+) \w+ \1 \w+$/.test(`${before.slice(-40)} ${after.slice(0, 40)}`)) return true;
  if (!endsOnVerb(before) || actsOnIt(after)) return false;
  if (bare) return after.includes(' ');
  // "Implement import and export for contacts" has no article before its first object.
  const endsOnNoun = /\b(?:the|an?|my|our|should i)(?: \w+)? \w+$/i.test(before.slice(-60));
  return (isEmbedding(before) && !endsOnNoun) || /^\S+ \S+ for$/.test(`${before} ${openingWords(after, 2)[1]}`);
}

/** A command up to where its topic begins: "write a guide" of "write a guide about deploying". */
export function headOf(text: string): string {
  const topic = /\s(?:that|which|so|about|how|when|whether|why|for|on|of|to|with|and|in|called|named)\s/i.exec(text);
  return text.slice(0, topic?.index);
}
