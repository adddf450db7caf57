/** A word that reading would drop is kept where the registry gives it a meaning: "second opinion", "2 plus 2". */
import type { Catalog } from '../catalog-types.ts';

const droppable = new Set(
  `additionally after afterwards ahead also and avoid before but ensure finally first forget hey hi just last maybe
  meanwhile next now ok okay once only please plus quickly remember second separately skip so then third
  without`.split(/\s+/),
);

const remembered = new WeakMap<Catalog, Map<string, string[]>>();

/** The triggers and one-word names that hold a word. The ranker finds them, so that few agents need decoding. */
function phrasesWith(catalog: Catalog, word: string): string[] {
  const byWord = remembered.get(catalog) ?? new Map<string, string[]>();
  const phrases =
    byWord.get(word) ??
    catalog.ranker
      .byWords({ text: word })
      .ranked.flatMap(({ agent }) => [agent, ...catalog.agent(agent)!.triggers])
      .map((phrase) => phrase.toLowerCase())
      .filter((phrase) => phrase.split(' ').includes(word));
  remembered.set(catalog, byWord.set(word, phrases));
  return phrases;
}

/** As far as the ranker reads. */
const reach = 4000;

/** The text with each claimed word replaced by one of the same length that grammar does not know. */
export function disguiseClaimed(text: string, catalog: Catalog): string {
  const disguised = text.slice(0, reach).replace(/[a-z]+/gi, (written, at: number) => {
    const word = written.toLowerCase();
    if (!droppable.has(word)) return written;
    const standsHere = (phrase: string) => {
      const start = at - ` ${phrase} `.indexOf(` ${word} `);
      const end = start + phrase.length;
      return text.slice(start, end).toLowerCase() === phrase && !/\w/.test(text.charAt(start - 1) + text.charAt(end));
    };
    return phrasesWith(catalog, word).some(standsHere) ? 'x'.repeat(word.length) : written;
  });
  return disguised + text.slice(reach);
}
