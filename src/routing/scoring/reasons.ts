import { isEmpty, type Postings, slotOf, weightAt } from '../index/postings.ts';
import type { Analysis, Hit, Lexicon } from './lexicon.ts';
import { phraseId, type Word } from './words.ts';

const mostWords = 3;

const quoted = (words: Word[]): string => `"${words.map(({ text }) => text).join(' ')}"`;

/** The strongest thing that the request's words say for an agent, as a sentence; undefined if they say nothing. */
export function reasonInWords({ tables }: Lexicon, analysis: Analysis, agent: number): string | undefined {
  const { words } = analysis;
  const phrase = (table: Postings, hits: Hit[]) => {
    const own = hits.filter(({ slot }) => weightAt(table, slot, agent) > 0);
    const longest = own.findLast(({ from }) => from === own[0]!.from);
    return longest && quoted(words.slice(longest.from, longest.to));
  };
  if (!isEmpty(tables.requests) && weightAt(tables.requests, slotOf(tables.requests, phraseId(words)), agent) > 0) {
    return 'The request is one of its examples.';
  }
  const trigger = phrase(tables.triggers, analysis.triggers);
  if (trigger) return `The request has its trigger ${trigger}.`;
  const use = phrase(tables.useWhen, analysis.useWhen);
  if (use) return `It is meant for ${use}.`;

  const matches: { text: string; weight: number }[] = [];
  for (const { id, slot, weight, at } of analysis.terms) {
    const word = words[at]!;
    const own = id === word.id && !word.minor ? weight * weightAt(tables.words, slot, agent) : 0;
    if (own > 0) matches.push({ text: word.text, weight: own });
  }
  if (matches.length === 0) return undefined;
  const best = matches.sort((first, second) => second.weight - first.weight).slice(0, mostWords);
  return `It matches ${best.map(({ text }) => `"${text}"`).join(', ')}.`;
}
