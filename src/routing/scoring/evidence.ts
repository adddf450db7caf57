/** What the confidence model sees of a ranking. None of it depends on the scale of one registry. */
import { slotOf, weightAt } from '../index/postings.ts';
import type { Analysis, Lexicon } from './lexicon.ts';

/** The leader, and its best two rivals. */
export interface Contest {
  leader: number;
  first: number;
  second: number;
  third: number;
  /** When the embedding model took part: how close the leader is in meaning, and the closest of its rivals. */
  meaning?: { own: number; rival: number };
}

export type Evidence = ReturnType<typeof evidenceOf>;

/** The share of the request's telling words that an agent has, and whether the first is one. */
function explainedBy({ tables }: Lexicon, { words, lead }: Analysis, agent: number) {
  let said = 0;
  let had = 0;
  let leads = 0;
  for (let at = 0; at < words.length; at++) {
    const word = words[at]!;
    if (word.minor) continue;
    said += word.weight;
    if (weightAt(tables.words, slotOf(tables.words, word.id), agent) === 0) continue;
    had += word.weight;
    if (at === lead && at < 4) leads = word.weight;
  }
  return { said, had, leads };
}

export function evidenceOf(lexicon: Lexicon, analysis: Analysis, { leader, first, second, third, meaning }: Contest) {
  const { tables } = lexicon;
  const { said, had, leads } = explainedBy(lexicon, analysis, leader);
  const crowd = Math.log(lexicon.size) / 5;
  const richness = Math.log(1 + tables.sizes[leader]!) / 5;
  const examples = tables.exampleShares[leader]!;
  const margin = Math.sqrt(Math.min(1.5, Math.max(0, first - second)));
  const score = Math.sqrt(Math.min(2, first));
  const unknown = 1 - analysis.known;
  const triggered = analysis.triggers.some(({ slot }) => weightAt(tables.triggers, slot, leader) > 0);
  const closeness = meaning?.own ?? 0;
  return {
    constant: 1,
    margin,
    score,
    lead: Math.max(0, 1 - second / first),
    leadOverThird: 1 - third / first,
    matched: Math.sqrt(Math.min(had, 9)),
    matchedNone: Number(had === 0 && said > 0 && !triggered),
    length: Math.log(1 + Math.min(said, 40)),
    unknown,
    verb: leads,
    triggered: Number(triggered),
    crowd,
    richness,
    examples,
    marginInCrowd: margin * crowd,
    scoreInCrowd: score * crowd,
    marginWithExamples: margin * examples,
    scoreWithExamples: score * examples,
    unknownToRich: unknown * richness,
    closeness,
    closenessLead: closeness - (meaning?.rival ?? 0),
    closenessWithExamples: closeness * examples,
    closenessInCrowd: closeness * crowd,
  };
}
