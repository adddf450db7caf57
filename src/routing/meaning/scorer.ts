import { gistOf } from '../index/profile.ts';
import type { MeaningSource, Scorer } from '../scorer.ts';
import { openModel } from './open-model.ts';
import { addTo, dot, normalise } from './vectors.ts';

/** Scores by closeness in meaning. Undefined when there is no usable model. */
export async function meaningScorer(source: MeaningSource): Promise<Scorer | undefined> {
  const model = await openModel(source.state);
  if (!model) return undefined;
  const centres: (Float32Array | undefined)[] = [];
  for (const { name, summary, phrases, examples } of source.profiles()) {
    const centre = name ? await model.embed(`${name}: ${gistOf(summary)}`) : undefined;
    if (centre) for (const text of [...phrases, ...examples]) addTo(centre, await model.embed(text), 0.6);
    centres.push(centre && normalise(centre));
  }
  return {
    name: 'meaning',
    async score({ text }, scores) {
      const vector = await model.embed(text);
      for (const [at, centre] of centres.entries()) if (centre) scores[at]! += dot(vector, centre);
    },
  };
}
