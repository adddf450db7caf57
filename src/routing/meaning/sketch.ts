/**
 * A sketch holds what some texts mean: one vector for the whole, and a row for each distinct token. A single vector
 * blurs the details that tell close agents apart, and the tokens keep them. A row is only the signs of its token's
 * vector, a thirty-second of the size, and the share of signs on which two rows differ gives the angle between them.
 */
import type { Embedding } from './embedder.ts';
import { addTo, dot, normalise } from './vectors.ts';

export interface Sketch {
  centre: Float32Array;
  /** The rows end to end, 32 signs to a number. */
  signs: Int32Array;
}

const mostRows = 256;

const rowLengthOf = (centre: Float32Array): number => Math.ceil(centre.length / 32);

/** `weights` are each text's share in the centre. There must be at least one text. */
export function sketchOf(texts: Embedding[], weights: number[] = [1]): Sketch {
  const centre = new Float32Array(texts[0]!.vector.length);
  const sums = new Map<number, Float32Array>();
  for (const [at, { vector, tokens }] of texts.entries()) {
    addTo(centre, vector, weights[at]);
    for (const token of tokens) {
      const sum = sums.get(token.id);
      if (sum) addTo(sum, token.vector);
      else if (sums.size < mostRows) sums.set(token.id, token.vector.slice());
    }
  }
  const length = rowLengthOf(centre);
  const signs = new Int32Array(sums.size * length);
  for (const [row, sum] of [...sums.values()].entries()) {
    for (let at = 0; at < sum.length; at++) signs[row * length + (at >> 5)]! |= Number(sum[at]! > 0) << at;
  }
  return { centre: normalise(centre), signs };
}

/** What each row of a text's sketch counts for. The model gives longer vectors to the tokens that say more. */
export function importanceOf({ tokens }: Embedding): number[] {
  const byToken = new Map<number, number>();
  for (const { id, vector } of tokens) if (!byToken.has(id)) byToken.set(id, dot(vector, vector));
  return [...byToken.values()];
}

function bitsIn(value: number): number {
  const pairs = value - ((value >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/**
 * How near each sketch's tokens are to their nearest in the other, as a mean cosine: the first's, weighted by
 * `importance`, then the second's.
 */
export function tokenMatch(first: Sketch, second: Sketch, importance?: number[]): [number, number] {
  const width = first.centre.length;
  const length = rowLengthOf(first.centre);
  const [left, right] = [first.signs, second.signs];
  const nearestOfLeft = new Int32Array(left.length / length).fill(width / 2);
  const nearestOfRight = new Int32Array(right.length / length).fill(width / 2);
  for (let row = 0; row < nearestOfLeft.length; row++) {
    for (let other = 0; other < nearestOfRight.length; other++) {
      let distance = 0;
      for (let at = 0; at < length; at++) distance += bitsIn(left[row * length + at]! ^ right[other * length + at]!);
      if (distance < nearestOfLeft[row]!) nearestOfLeft[row] = distance;
      if (distance < nearestOfRight[other]!) nearestOfRight[other] = distance;
    }
  }
  return [meanCosine(nearestOfLeft, width, importance), meanCosine(nearestOfRight, width)];
}

function meanCosine(distances: Int32Array, width: number, weights?: number[]): number {
  let [sum, total] = [0, 0];
  for (let row = 0; row < distances.length; row++) {
    const weight = weights?.[row] ?? 1;
    sum += weight * Math.cos((Math.PI * distances[row]!) / width);
    total += weight;
  }
  return sum / (total || 1);
}
