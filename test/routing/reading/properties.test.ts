import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decide } from '../../../src/routing/decide.ts';
import { read } from '../../../src/routing/reading/read.ts';
import { agentsOf, catalogFrom } from '../planning/catalogs.ts';

const ten = await catalogFrom('agents.yaml');
const seeded = { seed: 7, numRuns: 300 };

const jobs = ['implement the cache', 'review it', 'deploy to staging', 'tell #ops that it shipped', 'rebase onto main'];
const extras = ["don't push", 'make sure it works', 'see src/a.ts', '"scan it, then merge"', 'zebra', '```\nx\n```'];
const joints = [' and ', ', ', ', then ', '. ', '; ', '\n', ', but first ', ' after you ', ' '];
const requests = fc
  .array(fc.tuple(fc.constantFrom(...jobs, ...extras), fc.constantFrom(...joints)), { minLength: 1, maxLength: 7 })
  .map((parts) => parts.flat().slice(0, -1).join(''));

test('no word but a joining one is lost', async () => {
  const wordsOf = (text) => text.match(/\w+/g).filter((word) => !['and', 'then', 'but', 'first'].includes(word));
  const property = fc.asyncProperty(requests, async (request) => {
    const { steps } = await decide(ten, request);
    if (steps.length === 1) expect(steps[0].task).toBe(request);
    if (steps.length < 2) return;
    const kept = wordsOf(steps.map(({ task }) => task).join(' '));
    for (const word of wordsOf(request)) expect(kept.splice(kept.indexOf(word) >>> 0, 1)).toEqual([word]);
  });
  await fc.assert(property, seeded);
});

test('any text gets a well-formed decision', async () => {
  const texts = fc.oneof(requests, fc.string({ unit: 'binary', minLength: 1 }), fc.string({ minLength: 1 }));
  const property = fc.asyncProperty(texts, async (request) => {
    fc.pre(/\S/.test(request));
    expect(read(request).masked).toHaveLength(request.length);
    const { outcome, steps, candidates } = await decide(ten, request);
    expect(Math.min(steps.length, 2)).toBe({ 'no-match': 0, route: 1, ambiguous: 1, plan: 2 }[outcome]);
    expect(candidates.length).toBeLessThanOrEqual(10);
    if (steps.length === 1) expect(candidates[0].agent).toBe(steps[0].agent);
  });
  await fc.assert(property, seeded);
});

test('a code block never changes the route', async () => {
  const property = fc.asyncProperty(requests, async (pasted) => {
    const request = `review this diff\n~~~\n${pasted}\n~~~`;
    expect(agentsOf(await decide(ten, request))).toEqual(['code-reviewer']);
  });
  await fc.assert(property, seeded);
});

// Anything quadratic takes hours at this size, so finishing at all is the check.
test.each([
  'a',
  ' ',
  '\n',
  '.',
  ', ',
  '"',
  " '",
  '“',
  '`',
  '/',
  '(',
  '#',
  '\x1b[;',
  '\x1b]8;',
  'a-',
  '\n- ',
  ':\n',
  'tell ',
  'tell x that y z; ',
  'with ',
  "don't, ",
])('a request of 4 MiB of %j is decided', async (unit) => {
  const request = `review this ${unit.repeat(Math.floor((4 * 1024 * 1024 - 20) / Buffer.byteLength(unit)))}`;
  const { steps, candidates } = await decide(ten, request);
  expect(candidates.map(({ agent }) => agent)).toContain('code-reviewer');
  expect(steps.length).toBeLessThan(3);
});

test('a pasted log is one clause, however long, and what follows it is still read', async () => {
  const request = `review this:\n${'2027-01-02 10:00:01 WARN slow query\r\n'.repeat(5000)}then deploy to staging`;
  expect(read(request).clauses).toHaveLength(3);
  expect(agentsOf(await decide(ten, request))).toEqual(
    agentsOf(await decide(ten, 'review this, then deploy to staging')),
  );
});
