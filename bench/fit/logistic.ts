import { logistic } from '../../src/routing/scoring/confidence.ts';

export interface Row {
  values: number[];
  outcome: boolean;
  weight: number;
}

/** Solves `matrix` times x = `vector` by elimination, in place. The matrix must be positive definite. */
function solve(matrix: number[][], vector: number[]): number[] {
  for (const [pivot, pivotRow] of matrix.entries()) {
    for (const [at, row] of matrix.entries()) {
      if (at === pivot) continue;
      const factor = row[pivot]! / pivotRow[pivot]!;
      for (let column = pivot; column < row.length; column++) row[column]! -= factor * pivotRow[column]!;
      vector[at]! -= factor * vector[pivot]!;
    }
  }
  return vector.map((value, at) => value / matrix[at]![at]!);
}

/** Logistic regression by Newton's method, with a ridge that keeps weights small where the data says little. */
function fitFreely(rows: Row[], ridges: number[]): number[] {
  const total = rows.reduce((sum, { weight }) => sum + weight, 0);
  let weights = rows[0]!.values.map(() => 0);
  for (let round = 0; round < 9; round++) {
    const gradient = weights.map((weight, at) => ridges[at]! * weight);
    const hessian = weights.map((_, row) => weights.map((_, column) => (row === column ? ridges[row]! : 0)));
    for (const { values, outcome, weight } of rows) {
      const chance = logistic(weights, values);
      for (let row = 0; row < values.length; row++) {
        const share = (weight / total) * values[row]!;
        const line = hessian[row]!;
        gradient[row]! += share * (chance - Number(outcome));
        for (let column = 0; column < values.length; column++) {
          line[column]! += share * values[column]! * chance * (1 - chance);
        }
      }
    }
    const step = solve(hessian, gradient);
    weights = weights.map((weight, at) => weight - step[at]!);
  }
  return weights;
}

/** Holds a weight at zero if it comes out against its sign, or has none. A sign of 0 leaves it free. */
export function fitLogistic(rows: Row[], ridge: number, signs: (number | undefined)[]): number[] {
  const heldAtZero = 1e9;
  const ridges = signs.map((sign) => (sign === undefined ? heldAtZero : ridge));
  for (;;) {
    const weights = fitFreely(rows, ridges);
    const wrong = weights.flatMap((weight, at) => (weight * (signs[at] ?? 0) < -1e-3 ? [at] : []));
    if (wrong.length === 0) return weights;
    for (const at of wrong) ridges[at] = heldAtZero;
  }
}
