import { expect, test } from 'vitest';
import { Build } from '../../../src/routing/index/build.ts';
import { evidenceOf } from '../../../src/routing/scoring/evidence.ts';
import { fitted } from '../../../src/routing/scoring/fitted.ts';
import { fieldOf, rankerOf } from '../../../src/routing/scoring/ranker.ts';
import { rankingOf } from '../../../src/routing/scoring/ranking.ts';
import { catalogFor } from './support.ts';

const catalog = await catalogFor([
  { name: 'baker', description: 'Bakes bread', triggers: ['bake'], permissions: 'edit' },
  { name: 'plumber', description: 'Mends pipes', avoidWhen: ['gas'] },
]);
const field = fieldOf(new Build(catalog.agents()).tables, catalog.names, (place) => catalog.agents()[place]);

/** A ranker whose model finds everything close to the plumber, and the texts that it was asked about. */
function ladder() {
  const asked = [];
  const score = ({ text }, scores) => {
    asked.push(text);
    scores[1] += 0.6;
  };
  return { asked, ranker: rankerOf(field, async () => ({ name: 'meaning', score })) };
}

test('the model is not asked when the words have settled it', async () => {
  const { asked, ranker } = ladder();
  expect((await ranker.rank({ text: 'bake bread' })).ranked[0].agent).toBe('baker');
  expect(asked).toEqual([]);
});

test('the model finds an agent that shares no word with the request', async () => {
  const ranking = await ladder().ranker.rank({ text: 'my tap drips' });
  expect(ranking).toMatchObject({ fits: true, ranked: [{ agent: 'plumber' }] });
  expect(ranking.reason('plumber')).toContain('meaning');
});

test('avoidWhen and exclusion hold against the model', async () => {
  const { ranker } = ladder();
  expect((await ranker.rank({ text: 'I smell gas' })).ranked).toEqual([]);
  expect((await ranker.rank({ text: 'my tap drips', exclude: ['plumber'] })).ranked).toEqual([]);
});

test('the fitted models have a weight for each entry of the evidence', () => {
  const contest = { leader: 0, runnerUp: -1, first: 1, second: 0, third: 0, tenth: 0 };
  const { length } = Object.keys(evidenceOf(field.lexicon, field.lexicon.analyse('bake'), contest));
  for (const weights of Object.values(fitted).flatMap(Object.values)) expect(weights).toHaveLength(length);
});

test('an agent that may edit needs more confidence than one that reads', () => {
  const leastSure = (agent) => {
    const closeness = Array.from({ length: 500 }, (_, step) => new Float32Array(2).fill(step / 500, agent, agent + 1));
    const leaders = closeness.flatMap((each) => rankingOf(field, { text: 'zzz' }, each).ranked);
    return leaders.find(({ sure }) => sure).confidence;
  };
  expect(leastSure(0)).toBeGreaterThan(leastSure(1) + 0.02);
});
