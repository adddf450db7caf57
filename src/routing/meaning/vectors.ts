/** Dense arithmetic. A matrix is its rows end to end. */

/** The product of `vector` and as many numbers of `matrix`, from `offset`. */
export function dot(vector: Float32Array, matrix: Float32Array, offset = 0): number {
  let sum = 0;
  for (let at = 0; at < vector.length; at++) sum += vector[at]! * matrix[offset + at]!;
  return sum;
}

/** Scales a vector to length one, in place. Zero stays zero. */
export function normalise(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  for (let at = 0; at < vector.length; at++) vector[at]! /= length;
  return vector;
}

export function addTo(sum: Float32Array, vector: Float32Array, factor = 1): void {
  for (let at = 0; at < sum.length; at++) sum[at]! += factor * vector[at]!;
}
