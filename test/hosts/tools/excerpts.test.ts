import fc from 'fast-check';
import { expect, test } from 'vitest';
import { outputRoom, shownRun } from '../../../src/hosts/tools/excerpts.ts';

const runOf = (outputs, request = 'do it') => ({
  id: 'r',
  request,
  steps: outputs.map((output) => ({ task: request, status: 'done', output })),
});

test('pages of any size hold whole characters, and add up to the output', () => {
  const texts = fc.string({ unit: 'binary', minLength: 1 });
  const property = fc.property(texts, fc.integer({ min: 1, max: 9 }), (whole, limit) => {
    const pages = [];
    for (let offset = 0; offset !== undefined; ) {
      const [{ output, excerpt }] = shownRun(runOf([whole]), { step: 1, offset, limit }).steps;
      pages.push(output);
      offset = excerpt?.nextOffset;
    }
    expect(pages.join('')).toBe(whole);
    expect(pages.every((page) => page.isWellFormed())).toBe(true);
  });
  fc.assert(property, { seed: 6 });
});

test('short outputs stay whole, and the long ones share the rest of the room', () => {
  const { steps } = shownRun(runOf([1e6, 100, 1e5].map((length) => 'x'.repeat(length))));
  const share = (outputRoom - 100) / 2;
  expect(steps.map(({ output }) => output.length)).toEqual([share, 100, share]);
  expect(steps.map(({ excerpt }) => excerpt?.length)).toEqual([1e6, undefined, 1e5]);
});

test('a huge request is not echoed whole', () => {
  expect(JSON.stringify(shownRun(runOf(['ok'], 'x'.repeat(4e6)))).length).toBeLessThan(20_000);
});
