// A few of the chains of bench/crash.ts.
import { expect, test } from 'vitest';
import { crashChain } from './crash/chain.ts';

test('kill -9 loses no fact, repeats no step and leaves no process', async () => {
  const outcomes = await Promise.all([1, 2, 3].map((seed) => crashChain(seed, 3)));
  for (const { faults } of outcomes) expect(faults).toEqual({ lost: [], repeated: [], left: [], stuck: [] });
  expect(outcomes.flatMap(({ kills }) => kills)).not.toEqual([]);
}, 120_000);
