/** What the confidence model sees of a ranking. None of it depends on the scale of one registry. */
import { weightAt } from '../index/postings.ts';
import type { Analysis, Lexicon } from './lexicon.ts';

/** The leader, its score, and those of the second, third and tenth. */
export interface Contest {
  leader: number;
  /** -1 when there is none. */
  runnerUp: number;
  first: number;
  second: number;
  third: number;
  tenth: number;
  /** When the embedding model took part: how close the leader is in meaning, and the closest of its rivals. */
  meaning?: { own: number; rival: number };
}

export type Evidence = ReturnType<typeof evidenceOf>;

/** `best` holds at least one agent. */
export function contestOf(best: number[], scores: Float32Array, closeness?: Float32Array): Contest {
  const leader = best[0]!;
  const scoreAt = (place: number) => (place < best.length ? scores[best[place]!]! : 0);
  const meaning = closeness && {
    own: closeness[leader]!,
    rival: Math.max(0, ...best.slice(1).map((agent) => closeness[agent]!)),
  };
  return {
    leader,
    runnerUp: best[1] ?? -1,
    first: scoreAt(0),
    second: scoreAt(1),
    third: scoreAt(2),
    tenth: scoreAt(9),
    meaning,
  };
}

/** The weight of the request's telling words, of those that an agent has, and of the strongest of them. */
function matchOf({ tables }: Lexicon, { words, slots }: Analysis, agent: number) {
  let said = 0;
  let had = 0;
  let strongest = 0;
  for (let at = 0; at < words.length; at++) {
    const word = words[at]!;
    if (word.minor) continue;
    said += word.weight;
    const weight = weightAt(tables.words, slots[at]!, agent);
    if (weight > 0) had += word.weight;
    strongest = Math.max(strongest, word.weight * weight);
  }
  return { said, had, strongest };
}

/** The share of an agent's name that the request uses. */
function namedShare(lexicon: Lexicon, { words }: Analysis, agent: number): number {
  const name = lexicon.nameOf(agent);
  return name.filter(({ id }) => words.some((word) => word.id === id)).length / (name.length || 1);
}

export function evidenceOf(lexicon: Lexicon, analysis: Analysis, contest: Contest) {
  const { tables } = lexicon;
  const { leader, first, second, third, tenth, meaning } = contest;
  const { said, had, strongest } = matchOf(lexicon, analysis, leader);
  const trigger = analysis.triggers.find(({ slot }) => weightAt(tables.triggers, slot, leader) > 0);
  const score = Math.sqrt(Math.min(2, first));
  const margin = Math.sqrt(Math.min(1.5, Math.max(0, first - second)));
  const lead = Math.max(0, 1 - second / first);
  const unknown = 1 - analysis.known;
  const closeness = meaning?.own ?? 0;
  const crowd = Math.log(lexicon.size) / 5;
  const richness = Math.log(1 + tables.sizes[leader]!) / 5;
  const examples = tables.exampleShares[leader]!;
  const distinctness = tables.distinctness[leader]!;
  const curated = tables.hasTriggers[leader]!;
  return {
    constant: 1,
    // How the leader stands among its rivals.
    score,
    margin,
    lead,
    leadOverThird: 1 - third / first,
    leadOverTenth: 1 - tenth / first,
    // How it meets the request.
    matched: Math.sqrt(Math.min(had, 9)),
    matchedNone: Number(had === 0 && said > 0 && !trigger),
    strongest: Math.sqrt(strongest),
    named: namedShare(lexicon, analysis, leader),
    triggered: Number(trigger !== undefined),
    triggerLeads: Number(trigger !== undefined && trigger.from <= analysis.lead),
    closeness,
    closenessLead: closeness - (meaning?.rival ?? 0),
    // What else the request says.
    length: Math.log(1 + analysis.mass) / 3,
    unknown,
    knownToOthers: said && Math.max(0, analysis.known - had / said),
    // What kind of agent and registry this is, and how that changes the meaning of the rest.
    crowd,
    richness,
    examples,
    distinctness,
    curated,
    scoreInCrowd: score * crowd,
    scoreWithExamples: score * examples,
    scoreWhenCurated: score * curated,
    marginInCrowd: margin * crowd,
    marginWithExamples: margin * examples,
    marginWhenDistinct: margin * distinctness,
    leadWhenCurated: lead * curated,
    unknownToRich: unknown * richness,
    closenessInCrowd: closeness * crowd,
    closenessWithExamples: closeness * examples,
    // The leader has every word that any agent has, and the runner-up has not.
    outmatches: Number(
      had >= analysis.known * said - 1e-6 && matchOf(lexicon, analysis, contest.runnerUp).had <= had - 1,
    ),
  };
}
