import type { Agent } from '../../registry/schema.ts';
import { wordsOf } from '../scoring/words.ts';

/** How early a list of plugins and agents names this one; 0 when it does not. */
export function meritIn(order: readonly string[], { name, plugin }: Agent): number {
  const names = [name.toLowerCase(), plugin?.toLowerCase()];
  const at = order.findIndex((entry) => names.includes(entry.toLowerCase().replace(/@[^@]*$/, '')));
  return at < 0 ? 0 : order.length - at;
}

/** The words of a text that say something, by stem. An agent's examples of dialogue do not count. */
export const tellingWords = (text: string): Map<string, string> =>
  new Map(
    wordsOf(
      text
        .slice(0, 4000)
        .split('<example', 1)[0]!
        .replace(/\b(pull|merge) requests?\b/gi, 'PR'),
    )
      .filter(({ minor }) => !minor)
      .map(({ stem, text }) => [stem, text]),
  );

/** A name less its plugin and its endings, so that `kit:code-review` and `code-reviewer` agree. */
export const titleOf = ({ name }: Agent): string =>
  wordsOf(name.slice(name.lastIndexOf(':') + 1))
    .map(({ stem }) => stem)
    .join(' ') || name;

export const shareIn = (words: Map<string, string>, among: Map<string, string>): number =>
  [...words.keys()].filter((stem) => among.has(stem)).length / words.size;

/** The share of each other's words from which two descriptions say the same. */
const SAME_WORDS = 0.5;

/**
 * Whether either agent would do for the other's work. Close neighbours, such as one skill to write tests and one to run
 * them, score alike without being so. Agents that have examples were set apart on purpose.
 */
export function areEquivalent(one: Agent, other: Agent): boolean {
  if (titleOf(one) === titleOf(other)) return true;
  if (one.examples.length > 0 && other.examples.length > 0) return false;
  const [own, theirs] = [tellingWords(one.description), tellingWords(other.description)];
  return Math.min(shareIn(own, theirs), shareIn(theirs, own)) >= SAME_WORDS;
}
