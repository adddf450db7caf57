import { describe, expect, test } from 'vitest';
import { decide } from '../../../src/routing/decide.ts';
import { agentsOf, catalogFrom, catalogWith } from './catalogs.ts';

const ten = await catalogFrom('agents.yaml');
const greek = await catalogWith({ a: ['First', 'alpha'], b: ['Second', 'beta'], c: ['Third', 'gamma'] });
const tasksOf = ({ steps }) => steps.map(({ task }) => task);

describe('small registries', () => {
  test.each([
    [{ coder: 'Writes code', scribe: 'Writes docs' }],
    [{ coder: ['Writes code', 'write', 'implement'], scribe: ['Writes documentation', 'document'] }],
    [{ coder: 'Writes and implements code', scribe: 'Writes documentation', critic: 'Reviews code' }],
  ])('%j makes a plan with no unsure step', async (agents) => {
    const decision = await decide(await catalogWith(agents), 'write the parser and document it');
    expect(agentsOf(decision)).toEqual(['coder', 'scribe']);
    expect(tasksOf(decision)).toEqual(['write the parser', 'document it']);
    expect(decision.steps.filter(({ alternatives }) => alternatives)).toEqual([]);
  });

  test.each([
    'alpha the thing, then beta it, then gamma it',
    'alpha the thing, beta it and gamma it',
    'alpha, beta and gamma',
    'run alpha, beta and gamma',
    'Alpha the thing. Beta the thing. Gamma the thing.',
    '1. alpha\n2. beta\n3. gamma',
    'do these:\r\n- alpha it\r\n- beta it\r\n- gamma it',
    'alpha -> beta -> gamma',
    'alpha it; beta it; gamma it',
    'beta it and gamma it, but first alpha it',
    'before you beta it and gamma it, alpha it',
    'beta it after you alpha it, then gamma it',
    'once you alpha it, beta it, and finally gamma it',
  ])('%j runs in order', async (request) => {
    const decision = await decide(greek, request);
    expect(agentsOf(decision)).toEqual(['a', 'b', 'c']);
    expect(decision.steps.filter(({ alternatives }) => alternatives)).toEqual([]);
  });
});

describe('steps', () => {
  test('neighbours for one agent are one step, and an agent may come back', async () => {
    const decision = await decide(greek, 'alpha this, then alpha that, then beta it, then alpha it');
    expect(tasksOf(decision)).toEqual(['alpha this, then alpha that', 'beta it', 'alpha it']);
  });

  test('a constraint stays with its step', async () => {
    const decision = await decide(greek, 'alpha it and make sure nobody has to gamma it, then beta it');
    expect(tasksOf(decision)).toEqual(['alpha it and make sure nobody has to gamma it', 'beta it']);
  });

  test('verbs share their object', async () => {
    expect(tasksOf(await decide(ten, 'review and merge the login fix'))).toEqual([
      'review the login fix',
      'merge the login fix',
    ]);
  });

  test.each(['water the ferns', 'juggle torches'])('%s fits nothing, and is unsure, not dropped', async (task) => {
    const { steps } = await decide(greek, `alpha the thing, then ${task}`);
    expect(steps[1]).toMatchObject({ task, alternatives: [{ confidence: 0 }] });
  });

  test('a step that two agents fit lists both', async () => {
    const catalog = await catalogWith({
      north: 'Translates contracts',
      south: 'Translates manuals',
      cook: 'Bakes bread',
    });
    const { steps } = await decide(catalog, 'bake the bread, then translate the recipe');
    expect(steps[0].alternatives).toBeUndefined();
    expect(steps[1].alternatives.map(({ agent }) => agent).sort()).toEqual(['north', 'south']);
  });

  test('a plan may have 200 steps and no more', async () => {
    const chain = (length) => Array.from({ length }, (_, at) => (at % 2 ? 'beta it' : 'alpha it')).join(', then ');
    expect((await decide(greek, chain(200))).steps).toHaveLength(200);
    await expect(decide(greek, chain(201))).rejects.toThrow(/limit of 200/);
  });
});

test.each([
  ['alpha the roof and beta the cellar', 'multi-intent'],
  ['alpha the roof. Also beta the cellar', 'multi-intent'],
  ['alpha the roof and beta it', 'multi-step'],
  ['alpha the roof, then beta the cellar', 'multi-step'],
  ['1. alpha the roof\n2. beta the cellar', 'multi-step'],
  ['alpha the roof and beta the results', 'multi-step'],
])('%j is %s', async (request, complexity) => {
  expect(await decide(greek, request)).toMatchObject({ outcome: 'plan', complexity });
});
