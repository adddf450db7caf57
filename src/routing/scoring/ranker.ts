/** The ladder: corrections and words first, and the embedding model only for what they leave open. */
import type { Agent } from '../../registry/schema.ts';
import type { Tables } from '../index/tables.ts';
import type { Query, Ranker, Scorer } from '../scorer.ts';
import { bars } from './confidence.ts';
import { Lexicon } from './lexicon.ts';
import { type Sketch, sketchOf } from './likeness.ts';
import { type Field, rankingOf } from './ranking.ts';
import { wordScorers } from './scorers.ts';

export function fieldOf(tables: Tables, names: readonly string[], agentAt: (place: number) => Agent): Field {
  const lexicon = new Lexicon(tables, names);
  const sketches: Sketch[] = [];
  let places: Map<string, number> | undefined;
  return {
    lexicon,
    names,
    scorers: wordScorers(lexicon),
    scores: new Float32Array(names.length),
    placeOf(name) {
      places ??= new Map(names.map((known, place) => [known, place]));
      return places.get(name) ?? -1;
    },
    sketchAt(agent) {
      sketches[agent] ??= sketchOf(agentAt(agent));
      return sketches[agent];
    },
  };
}

/** What the model's scorer adds to the words' scores, which it needs in order to choose where to look closely. */
export async function closenessOf(field: Field, query: Query, meaning: Scorer): Promise<Float32Array> {
  const byWords = new Float32Array(field.names.length);
  for (const scorer of field.scorers) scorer.score(query, byWords);
  const both = byWords.slice();
  await meaning.score(query, both);
  return both.map((score, agent) => score - byWords[agent]!);
}

/** `meaning` gives the model's scorer, or undefined when none is in use. */
export function rankerOf(field: Field, meaning: () => Promise<Scorer | undefined> | undefined): Ranker {
  return {
    byWords: (query) => rankingOf(field, query),
    async rank(query) {
      const byWords = rankingOf(field, query);
      const loading = (byWords.ranked[0]?.confidence ?? 0) < bars.settled ? meaning() : undefined;
      const scorer = loading && (await loading);
      return scorer ? rankingOf(field, query, await closenessOf(field, query, scorer)) : byWords;
    },
  };
}
