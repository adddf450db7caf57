import type { Correction } from '../../../machines/work.ts';
import { addTerm, countOf, type Postings, weightOf } from '../index/postings.ts';
import type { Query, Ranker, Ranking, Scorer } from '../scorer.ts';
import { eachTerm, longestPhrase, seeds } from './terms.ts';
import { join, type Word, wordsOf } from './words.ts';

const longestText = 4000;
const read = (text: string): Word[] => wordsOf(text.slice(0, longestText));
const leadOf = (words: Word[]): number => words.findIndex((word) => !word.minor);

function eachPhrase(words: Word[], seed: number, visit: (id: number, from: number, to: number) => void): void {
  for (let from = 0; from < words.length; from++) {
    let id = seed;
    for (let to = from; to < Math.min(words.length, from + longestPhrase); to++) {
      id = join(id, words[to]!.id);
      visit(id, from, to + 1);
    }
  }
}

/** The share of their telling words that two requests have in common. */
function likeness(first: Word[], second: Word[]): number {
  if (first.map(({ id }) => id).join() === second.map(({ id }) => id).join()) return 2;
  const [left, right] = [first, second].map((words) => new Set(words.filter((w) => !w.minor).map((w) => w.id)));
  return [...left!].filter((id) => right!.has(id)).length / Math.sqrt(left!.size * right!.size || 1);
}

/** Agents that should avoid the request give way, unless the best two would only hand it to each other. */
function stepAside(totals: Float32Array, avoidance: Float32Array, corrections: Float32Array): void {
  const avoiding = [...totals.keys()].filter((at) => avoidance[at]! < 0 && corrections[at]! <= 0);
  if (avoiding.length === 0) return;
  const [first, second] = [...totals.keys()].filter((at) => totals[at]! > 0).sort((a, b) => totals[b]! - totals[a]!);
  const kept = avoiding.includes(second!) ? first : undefined;
  for (const at of avoiding) if (at !== kept) totals[at] = 0;
}

export function rankerOf(postings: Postings, names: readonly string[]): Ranker {
  const rarity = (term: number) => Math.log(1 + (names.length + 1) / (countOf(postings, term) || names.length ** 0.5));

  const overlap = (words: Word[], scores: Float32Array, seed?: number) => {
    const lead = leadOf(words);
    const terms: [number, number][] = [];
    eachTerm(words, (term, weight, at) => terms.push([term, weight * rarity(term) * (at === lead ? 1.5 : 1)]));
    const total = terms.reduce((sum, [, weight]) => sum + weight, 0);
    for (const [term, weight] of terms) {
      if (seed) addTerm(postings, join(seed, term), -weight / total, scores);
      else addTerm(postings, term, weight / total, scores);
    }
  };

  const phrases = (name: 'triggers' | 'useWhen' | 'avoidWhen', leading: number, later: number): Scorer => ({
    name,
    score({ text }, scores) {
      const words = read(text);
      const lead = leadOf(words);
      eachPhrase(words, seeds[name], (id, from, to) => {
        addTerm(postings, id, (from <= lead ? leading : later) * Math.sqrt(to - from), scores);
      });
    },
  });

  const scorers: Scorer[] = [
    { name: 'words', score: ({ text }, scores) => overlap(read(text), scores) },
    phrases('triggers', 0.6, 0.2),
    phrases('useWhen', 0.3, 0.2),
    phrases('avoidWhen', -0.1, -0.01),
    { name: 'counterExamples', score: ({ text }, scores) => overlap(read(text), scores, seeds.counterExamples) },
    {
      name: 'corrections',
      score({ text, corrections = [] }, scores) {
        corrections.forEach(({ request, agent, from }: Correction, order) => {
          const like = likeness(read(text), read(request));
          if (like < 0.3 || !names.includes(agent)) return;
          scores[names.indexOf(agent)]! += like === 2 ? 10 * 2 ** Math.min(order, 60) : 2 * like;
          if (from && names.includes(from)) scores[names.indexOf(from)]! -= Math.min(like, 1);
        });
      },
    },
  ];

  function byWords(query: Query): Ranking {
    const totals = new Float32Array(names.length);
    const parts = scorers.map((scorer) => {
      const scores = new Float32Array(names.length);
      scorer.score(query, scores);
      for (let at = 0; at < scores.length; at++) totals[at]! += scores[at]!;
      return scores;
    });
    stepAside(totals, parts[3]!, parts[5]!);
    const best = [...totals.keys()]
      .filter((at) => totals[at]! > 0.015 && !query.exclude?.includes(names[at]!))
      .sort((a, b) => totals[b]! - totals[a]!)
      .slice(0, 10);
    if (!best.length && query.payload) return byWords({ ...query, text: query.payload, payload: undefined });
    const floor = 0.035 + 0.012 * Math.log(names.length || 1);
    const mass = best.reduce((sum, at) => sum + totals[at]! ** 3, floor ** 3);
    const ranked = best.map((at) => {
      const confidence = totals[at]! ** 3 / mass;
      const score = Math.min(totals[at]!, 2);
      return { agent: names[at]!, score, confidence, sure: confidence >= 0.7, hint: confidence >= 0.25 };
    });
    const contributions = (agent: string) =>
      Object.fromEntries(scorers.map(({ name }, at) => [name, parts[at]![names.indexOf(agent)] ?? 0]));
    return {
      ranked,
      fits: (ranked[0]?.score ?? 0) > floor,
      contributions,
      reason(agent) {
        if (contributions(agent).corrections! > 0) return 'You sent a request like this one there earlier.';
        const words = read(query.text);
        const has = (id: number) => weightOf(postings, id, names.indexOf(agent)) > 0;
        const quote = (some: Word[]) => `"${some.map(({ text }) => text).join(' ')}"`;
        const triggers: string[] = [];
        eachPhrase(words, seeds.triggers, (id, from, to) => has(id) && triggers.push(quote(words.slice(from, to))));
        if (triggers.length) return `The request has its trigger ${triggers[0]}.`;
        const shared = [...new Set(words.filter((word) => !word.minor && has(word.id)))].slice(0, 3);
        if (!shared.length) return 'Its description is close to the request.';
        return `Its description matches ${shared.map((word) => quote([word])).join(', ')}.`;
      },
    };
  }

  return { byWords, rank: async (query) => byWords(query) };
}
