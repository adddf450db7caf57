/** Whether two agents do the same job, going by what they say of themselves. */
import type { Agent } from '../../registry/schema.ts';
import { wordsOf } from './words.ts';

/** An agent's telling words, as a vector of length 1. */
export type Sketch = Map<number, number>;

/** The opening of a description names the job. What follows is detail, on which equivalent agents differ. */
const opening = 240;

export function sketchOf({ name, description }: Agent): Sketch {
  const sketch: Sketch = new Map();
  const add = (id: number, weight: number) => sketch.set(id, (sketch.get(id) ?? 0) + weight);
  const weighty = (text: string) => wordsOf(text).filter(({ minor, weight }) => !minor && weight === 1);
  for (const { id } of weighty(name.slice(name.lastIndexOf(':') + 1))) add(id, 1);
  for (const [at, { id }] of weighty(description.slice(0, opening)).entries()) add(id, 1 / (1 + at / 6));
  // A description that opens with "Writes" has named its job in that word, plain as it is.
  const [verb] = wordsOf(description.slice(0, 40));
  if (verb && !verb.minor && verb.weight < 1 && verb.text.endsWith('s')) add(verb.id, 1.5);
  const length = Math.sqrt([...sketch.values()].reduce((sum, weight) => sum + weight ** 2, 0));
  for (const [id, weight] of sketch) sketch.set(id, weight / length);
  return sketch;
}

export function likenessOf(first: Sketch, second: Sketch): number {
  let sum = 0;
  for (const [id, weight] of first) sum += weight * (second.get(id) ?? 0);
  return Math.min(1, sum);
}
