/** The scorers that need only words. They run in this order on one array, so a later one can scale what came before. */
import { addSlot, agentsAt, isEmpty, type Postings, slotOf, weightAt } from '../index/postings.ts';
import type { Scorer } from '../scorer.ts';
import type { Analysis, Hit, Lexicon } from './lexicon.ts';
import { tuning } from './tuning.ts';
import { phraseId } from './words.ts';

/** A phrase counts for more when it is long, well placed, and not made of plain words. */
function strengthOf({ from, to }: Hit, { words, emphasis }: Analysis): number {
  const said = Math.max(...words.slice(from, to).map(({ weight }) => weight));
  return (to - from) ** 0.75 * Math.sqrt(said) * emphasis[from]!;
}

const words = (lexicon: Lexicon): Scorer => ({
  name: 'words',
  score({ text }, scores) {
    const { terms, mass } = lexicon.analyse(text);
    for (const { slot, weight } of terms) addSlot(lexicon.tables.words, slot, weight / mass, scores);
  },
});

/**
 * What is left of the packaged agents' phrases, from 0 to 1. They are broad, and installed agents have none to set
 * against them, so they fade as an installed agent pulls ahead of every packaged one on the evidence that all have.
 */
function packagedShare(lexicon: Lexicon, analysis: Analysis, scores: Float32Array): number {
  const { packaged } = lexicon.tables;
  let [generalist, specialist] = [-1, -1];
  for (let agent = 0; agent < scores.length; agent++) {
    if (packaged[agent] && scores[agent]! > (scores[generalist] ?? 0)) generalist = agent;
    if (!packaged[agent] && scores[agent]! > (scores[specialist] ?? 0)) specialist = agent;
  }
  if (generalist < 0 || specialist < 0) return 1;
  const isNamed = (agent: number) =>
    lexicon.nameOf(agent).some(({ id }) => analysis.words.some((word) => word.id === id));
  const knowsMore = lexicon.knowsMore(analysis, specialist, generalist) || isNamed(specialist);
  const from = knowsMore ? tuning.specialistKnowsMore : tuning.specialistKnowsNoMore;
  const ahead =
    scores[specialist]! / scores[generalist]! - from - (isNamed(generalist) ? tuning.specialistOnItsGround : 0);
  return Math.min(1, Math.max(0, 1 - ahead / tuning.specialistFade));
}

function phrases(lexicon: Lexicon): Scorer[] {
  const { tables } = lexicon;
  const hasPackaged = tables.packaged.includes(1);
  let share = 1;

  function add(table: Postings, hit: Hit, amount: number, scores: Float32Array): void {
    for (const agent of agentsAt(table, hit.slot)) scores[agent]! += tables.packaged[agent] ? share * amount : amount;
  }

  const triggers: Scorer = {
    name: 'triggers',
    score({ text }, scores) {
      const analysis = lexicon.analyse(text);
      if (hasPackaged) share = packagedShare(lexicon, analysis, scores);
      for (const hit of analysis.triggers) {
        const later = hit.from === analysis.triggers[0]!.from ? tuning.firstTrigger : tuning.trigger;
        const worth = hit.from <= analysis.lead ? tuning.leadingTrigger : later;
        add(tables.triggers, hit, worth * strengthOf(hit, analysis), scores);
      }
    },
  };
  const useWhen: Scorer = {
    name: 'useWhen',
    score({ text }, scores) {
      const analysis = lexicon.analyse(text);
      for (const hit of analysis.useWhen) add(tables.useWhen, hit, tuning.useWhen * strengthOf(hit, analysis), scores);
    },
  };
  return [triggers, useWhen];
}

/** Each word that an agent has only among its counter-examples, or in "do not use for", takes a share of its score. */
const counterExamples = (lexicon: Lexicon): Scorer => ({
  name: 'counterExamples',
  score({ text }, scores) {
    const { ruledOut } = lexicon.tables;
    if (isEmpty(ruledOut)) return;
    const { terms, mass } = lexicon.analyse(text);
    for (const term of terms) {
      const slot = slotOf(ruledOut, term.id);
      if (slot < 0 || term.weight === 0) continue;
      const share = (3 * term.weight * lexicon.rarityAt(term.slot)) / mass;
      for (let at = ruledOut.starts[slot]!; at < ruledOut.starts[slot + 1]!; at++) {
        scores[ruledOut.agents[at]!]! *= Math.max(0, 1 - share * ruledOut.weights[at]!);
      }
    }
  },
});

/**
 * An agent that should avoid the request gives way. The exception is "implement documentation": the best agent stays if
 * its trigger is what a rival should avoid, since the two would only hand the request to each other.
 */
const avoidWhen = (lexicon: Lexicon): Scorer => ({
  name: 'avoidWhen',
  score({ text }, scores) {
    const { tables } = lexicon;
    const { avoidWhen: hits, triggers, lead } = lexicon.analyse(text);
    if (hits.length === 0) return;
    const [best = -1] = bestOf(scores, 1);
    const verb = triggers.find(({ slot, from }) => from <= lead && weightAt(tables.triggers, slot, best) > 0);
    const avoiders = ({ slot }: Hit) => [...agentsAt(tables.avoidWhen, slot)];
    const handedBack = hits.some(
      (hit) => hit.from === verb?.from && avoiders(hit).some((agent) => agent !== best && scores[agent]! > 0),
    );
    for (const agent of hits.flatMap(avoiders)) if (agent !== best || !handedBack) scores[agent] = 0;
  },
});

/** A request that is word for word an example or a counter-example has been decided by whoever wrote it down. */
const examples = (lexicon: Lexicon): Scorer => ({
  name: 'examples',
  score(query, scores) {
    const { requests } = lexicon.tables;
    if (isEmpty(requests)) return;
    const slot = slotOf(requests, phraseId(lexicon.analyse(query.text).words));
    if (slot < 0) return;
    for (const agent of agentsAt(requests, slot)) {
      scores[agent] = weightAt(requests, slot, agent) > 0 ? scores[agent]! + tuning.exactExample : 0;
    }
  },
});

/** The places of the highest scores above `least`, best first; the earlier agent wins a tie. */
export function bestOf(scores: Float32Array, count: number, least = 0): number[] {
  const best: number[] = [];
  let floor = least;
  for (let agent = 0; agent < scores.length; agent++) {
    const score = scores[agent]!;
    if (score <= floor) continue;
    let at = Math.min(best.length, count - 1);
    for (; at > 0 && scores[best[at - 1]!]! < score; at--) best[at] = best[at - 1]!;
    best[at] = agent;
    if (best.length === count) floor = scores[best[count - 1]!]!;
  }
  return best;
}

export const wordScorers = (lexicon: Lexicon): Scorer[] =>
  [words, phrases, counterExamples, avoidWhen, examples].flatMap((make) => make(lexicon));
