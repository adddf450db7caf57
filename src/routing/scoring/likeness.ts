/** Whether two agents do the same job, going by what they say of themselves. */
import type { Agent } from '../../registry/schema.ts';
import { gistOf, profileOf } from '../index/profile.ts';
import { telling, wordsOf } from './words.ts';

/** An agent's telling words, as a vector of length 1. */
export type Sketch = Map<number, number>;

/** The opening of a description names the job; what follows is detail, on which equivalent agents differ. */
export function sketchOf(agent: Agent): Sketch {
  const { name, summary } = profileOf({ ...agent, name: agent.name.slice(agent.name.lastIndexOf(':') + 1) });
  const sketch: Sketch = new Map();
  const add = (id: number, weight: number) => sketch.set(id, (sketch.get(id) ?? 0) + weight);
  for (const word of telling(wordsOf(name))) add(word.id, word.weight ** 2);
  for (const [at, word] of telling(wordsOf(gistOf(summary))).entries()) add(word.id, word.weight ** 2 / (1 + at / 6));
  const length = Math.sqrt([...sketch.values()].reduce((sum, weight) => sum + weight ** 2, 0));
  for (const [id, weight] of sketch) sketch.set(id, weight / length);
  return sketch;
}

export function likenessOf(first: Sketch, second: Sketch): number {
  let sum = 0;
  for (const [id, weight] of first) sum += weight * (second.get(id) ?? 0);
  return Math.min(1, sum);
}
