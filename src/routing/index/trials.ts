/** Leave-one-out: routes each example as if its agent had never been given it. */
import type { Agent } from '../../registry/schema.ts';
import { chancesOf } from '../scoring/confidence.ts';
import { contestOf, evidenceOf } from '../scoring/evidence.ts';
import { Lexicon } from '../scoring/lexicon.ts';
import { bestOf, wordScorers } from '../scoring/scorers.ts';
import { eachTerm, wordsOf } from '../scoring/words.ts';
import type { Build } from './build.ts';
import { countAt, entryAt, slotOf } from './postings.ts';

export interface Trial {
  /** The agent that wrote the request down, and whether as an example or as a counter-example. */
  owner: number;
  positive: boolean;
  /** The agent that came first, or -1. */
  leader: number;
  confidence: number;
}

/** These two bounds keep the cost of a trial the same in a registry of any size. */
const mostTrials = 30;
const mostSharers = 200;

const sampleOf = (texts: string[]): string[] => texts.filter((_, at) => (at * mostTrials) % texts.length < mostTrials);

export function trialsOf(build: Build, agents: readonly Agent[]): Trial[] {
  const { tables } = build;
  const lexicon = new Lexicon(
    tables,
    agents.map(({ name }) => name),
  );
  // The rest have the answers written down.
  const scorers = wordScorers(lexicon).filter(({ name }) => name !== 'examples' && name !== 'counterExamples');
  const scores = new Float32Array(agents.length);

  function route(text: string): Pick<Trial, 'leader' | 'confidence'> {
    const analysis = lexicon.analyse(text);
    for (const term of analysis.terms) if (countAt(tables.words, term.slot) > mostSharers) term.weight = 0;
    scores.fill(0);
    for (const scorer of scorers) scorer.score({ text }, scores);
    const best = bestOf(scores, 10);
    if (best.length === 0) return { leader: -1, confidence: 0 };
    const contest = contestOf(best, scores);
    return { leader: contest.leader, confidence: chancesOf(contest, evidenceOf(lexicon, analysis, contest)).leader };
  }

  /** Sets an agent's weights to what they would be without an example, and gives a function that restores them. */
  function leaveOut(owner: number, counts: Map<number, number>, example: string): () => void {
    const left = new Map<number, number>();
    eachTerm(wordsOf(example), (term) =>
      left.set(term, (left.get(term) ?? counts.get(term)!) - build.exampleCount(owner)),
    );
    const { weights } = tables.words;
    const saved = Array.from(left, ([term, count]) => {
      const slot = slotOf(tables.words, term);
      const entry = entryAt(tables.words, slot, owner);
      const weight = weights[entry]!;
      const weigh = (occurrences: number) => build.weigh(owner, occurrences, lexicon.rarityAt(slot));
      weights[entry] = count > 1e-3 ? (weight * weigh(count)) / weigh(counts.get(term)!) : 0;
      return { entry, weight };
    });
    return () => {
      for (const { entry, weight } of saved) weights[entry] = weight;
    };
  }

  return agents.flatMap(({ manual, triggers, examples, counterExamples }, owner) => {
    if (manual || examples.length === 0) return [];
    const counts = new Map<number, number>();
    build.eachOccurrence(owner, (term, count) => counts.set(term, (counts.get(term) ?? 0) + count));
    const positives = sampleOf(examples).map((example) => {
      const restore = leaveOut(owner, counts, example);
      const outcome = route(example);
      restore();
      return { owner, positive: true, ...outcome };
    });
    const asGiven = (texts: string[], positive: boolean) =>
      sampleOf(texts).map((text) => ({ owner, positive, ...route(text) }));
    // Triggers are requests that an agent claims too, and its examples tend to be the ones that they would miss.
    return [...positives, ...asGiven(triggers, true), ...asGiven(counterExamples, false)];
  });
}
