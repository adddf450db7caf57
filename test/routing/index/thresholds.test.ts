import { describe, expect, test } from 'vitest';
import { bestThreshold } from '../../../src/routing/index/thresholds.ts';
import { catalogFrom } from '../planning/catalogs.ts';
import { catalogFor } from '../scoring/support.ts';
import { kitchen } from './scenarios.ts';

const catalog = await catalogFor(kitchen);
const [tailor, cook, chef, porter] = await catalog.calibration();
const first = (text, more = {}) => catalog.ranker.byWords({ text, ...more }).ranked[0];

describe('status', () => {
  test('is ok for an agent that wins its own examples unseen', () => {
    expect(tailor).toMatchObject({ status: 'ok', positives: 8, negatives: 2, precision: 1, recall: 1, f1: 1 });
    expect(first('stitch a button')).toMatchObject({ agent: 'tailor', sure: true, hint: true });
  });

  test('is conflict for two that claim the same requests, and names the rival', () => {
    expect(cook).toMatchObject({ status: 'conflict', rival: 'chef', fix: expect.stringContaining('chef') });
    expect(chef).toMatchObject({ status: 'conflict', rival: 'cook' });
    expect(
      catalog.ranker
        .byWords({ text: 'prepare a stew' })
        .tied()
        .filter(({ sure, hint }) => sure || hint),
    ).toEqual([]);
    expect(first('cook a stew')).toMatchObject({ agent: 'cook', sure: false, hint: false });
  });

  test('is excluded with too few examples, and the agent is still dispatched', async () => {
    expect(porter).toMatchObject({ status: 'excluded', positives: 0 });
    expect(first('carry my luggage')).toMatchObject({ agent: 'porter', sure: true });
    const nearly = [{ examples: kitchen[0].examples.slice(1) }, { counterExamples: ['sing a song'] }];
    for (const less of nearly) {
      expect(await (await catalogFor([{ ...kitchen[0], ...less }])).calibration()).toMatchObject([
        { status: 'excluded' },
      ]);
    }
  });
});

test('a correction outranks a conflict', () => {
  const corrections = [{ id: 1, request: 'prepare a stew', agent: 'chef' }];
  expect(first('prepare a stew', { corrections })).toMatchObject({ agent: 'chef', sure: true });
});

test('trials leave the index as they found it', async () => {
  const untried = await catalogFor(kitchen.map((agent) => ({ ...agent, counterExamples: [] })));
  const query = { text: 'stitch a hem and a sock' };
  expect(catalog.ranker.byWords(query).ranked[0].score).toBe(untried.ranker.byWords(query).ranked[0].score);
});

test('the threshold gives up precision for recall', () => {
  // Taking 0.4 as well has the lower F1 (0.73 against 0.86) and the higher F2.
  expect(bestThreshold([0.9, 0.8, 0.7, 0.4], [0.6, 0.55, 0.5, 0.2], 4)).toMatchObject({
    threshold: expect.closeTo(0.3),
    precision: 4 / 7,
    recall: 1,
  });
});

test("a project's copy of the default agents has no conflict", async () => {
  const calibration = await (await catalogFrom('agents.yaml')).calibration();
  expect(calibration.filter(({ status }) => status === 'conflict')).toEqual([]);
  expect(calibration.some(({ status }) => status === 'ok')).toBe(true);
});

test('overlaps pair agents that say the same', async () => {
  const twin = (name) => ({ name, description: 'Reviews code for bugs' });
  const overlaps = await (await catalogFor([twin('a:reviewer'), kitchen[3], twin('b:reviewer')])).overlaps();
  expect(overlaps).toEqual([{ agents: ['a:reviewer', 'b:reviewer'], likeness: expect.closeTo(1) }]);
});
