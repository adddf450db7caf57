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
