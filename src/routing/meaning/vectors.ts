export function dot(first: Float32Array, second: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < first.length; at++) sum += first[at]! * second[at]!;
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
