import { readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { decide } from '../../../src/routing/decide.ts';
import { agentsOf, catalogFrom, catalogWith } from './catalogs.ts';

const ten = await catalogFrom('agents.yaml');
const entries = { north: 'Translates contracts', south: 'Translates manuals', cook: 'Bakes bread' };
const twins = await catalogWith(entries);

describe('the arbiter', () => {
  test('settles an unsure request from the shortlist', async () => {
    const arbiter = vi.fn(async () => 'south');
    const decision = await decide(twins, 'translate this', { arbiter });
    expect(decision.outcome).toBe('route');
    expect(decision.steps).toMatchObject([{ agent: 'south', reason: expect.stringContaining('arbiter') }]);
    expect(decision.candidates[0].agent).toBe('south');
    const [[task, shortlist]] = arbiter.mock.calls;
    expect([task, shortlist.map(({ name }) => name).sort()]).toEqual(['translate this', ['north', 'south']]);
  });

  test('sees only the unsure step of a plan', async () => {
    const arbiter = vi.fn(async () => 'north');
    const { steps } = await decide(twins, 'bake the bread, then translate the recipe', { arbiter });
    expect(arbiter.mock.calls.map(([task]) => task)).toEqual(['translate the recipe']);
    expect(steps.map(({ agent, alternatives }) => alternatives ?? agent)).toEqual(['cook', 'north']);
  });

  test('is not asked when the words are sure, nothing fits, or the user always chooses', async () => {
    const arbiter = vi.fn();
    await decide(twins, 'bake bread', { arbiter });
    await decide(twins, 'xylophone quartz', { arbiter });
    await decide(await catalogWith(entries, { routingMode: 'ask' }), 'translate this', { arbiter });
    expect(arbiter).not.toHaveBeenCalled();
  });

  test.each([
    ['an agent off the shortlist', async () => 'cook'],
    ['nothing', async () => undefined],
    ['an error', () => Promise.reject(new Error('down'))],
  ])('leaves it to the user when it gives %s', async (_, arbiter) => {
    expect((await decide(twins, 'translate this', { arbiter })).outcome).toBe('ambiguous');
  });
});

test('priorityOrder settles a tie, and lifts no agent that does not fit', async () => {
  const catalog = await catalogWith(entries, { priorityOrder: ['cook', 'south'] });
  const decision = await decide(catalog, 'translate this');
  expect(decision).toMatchObject({ outcome: 'route', steps: [{ agent: 'south' }] });
  expect(decision.steps[0].reason).toContain('priorityOrder');
});

test.each(['review the parser and then document it', 'commit it as "fix the docs"', 'good morning'])(
  'a correction of %j holds for the whole request',
  async (request) => {
    const corrections = [{ id: 1, request, agent: 'knowledge-base' }];
    const decision = await decide(ten, request, { corrections });
    expect(decision).toMatchObject({ outcome: 'route', steps: [{ agent: 'knowledge-base' }] });
  },
);

test('two agents asked together each get the task', async () => {
  const { steps } = await decide(ten, 'ask code-reviewer and security-scanner to look at the upload');
  expect(steps.map(({ task }) => task)).toEqual([
    'ask code-reviewer to look at the upload',
    'security-scanner to look at the upload',
  ]);
});

// The requests are model-labelled, and the default agents were written with them in view: this guards against
// regressions and does not estimate accuracy.
test('everyday requests keep their decisions', async () => {
  const lines = readFileSync(new URL('fixtures/everyday.jsonl', import.meta.url), 'utf8')
    .trim()
    .split('\n');
  const results = [];
  for (const { request, expect: wanted } of lines.map((line) => JSON.parse(line))) {
    const decision = await decide(ten, request);
    results.push({ outcome: decision.outcome, right: agentsOf(decision).join() === wanted.join() });
  }
  const share = (some, test) => some.filter(test).length / some.length;
  const unasked = results.filter(({ outcome }) => outcome === 'route');
  expect(share(results, ({ right, outcome }) => right && outcome !== 'ambiguous')).toBeGreaterThan(0.8);
  expect(share(unasked, ({ right }) => right)).toBeGreaterThan(0.93);
});

test("two of the user's agents that read the same are offered, not chosen by name", async () => {
  const catalog = await catalogWith({ ann: ['Reviews code', 'review'], bob: ['Reviews code', 'review'] });
  expect((await decide(catalog, 'review the code')).outcome).toBe('ambiguous');
});

test('naming a file does not let the alphabet choose between them', async () => {
  const catalog = await catalogWith({ ann: ['Reviews code', 'review'], bob: ['Reviews code', 'review'] });
  expect((await decide(catalog, 'review src/cart.ts')).outcome).toBe('ambiguous');
});

test.each([
  ['first thing', ['first']],
  ['second thing, then first thing', ['second', 'first']],
  ['2 plus 2', ['adder']],
  ['please retry', ['again']],
])('a trigger is never filler, a joint or a bare answer: %s', async (request, agents) => {
  const catalog = await catalogWith({
    first: ['Opens', 'first'],
    second: ['Follows', 'second'],
    adder: ['Does sums', 'plus'],
    again: ['Repeats a job', 'retry'],
  });
  expect(agentsOf(await decide(catalog, request))).toEqual(agents);
});

test.each([
  ['yes, approve it', []],
  ['retry step 2', []],
  ['help', []],
  ['sure', []],
  ['deploy the picnic blanket', []],
  ['fix the bug in the recipe search endpoint', ['auto-coder']],
  ['tell #social that lunch is here', ['slack-connector']],
  ['fix the broken pipeline', ['ci-helper']],
  ['go ahead and commit it', ['git-assistant']],
])('the packaged agents take only what is theirs: %s', async (request, agents) => {
  const decision = await decide(await catalogFrom('agents.yaml'), request);
  expect([decision.outcome, agentsOf(decision)]).toEqual([agents.length > 0 ? 'route' : 'no-match', agents]);
});

test.each([
  ['write the feature and document it', ['auto-coder', 'doc-writer']],
  ['fix the bug and post it to slack', ['auto-coder', 'slack-connector']],
  ['scan for secrets and write a changelog', ['security-scanner', 'git-assistant']],
  ['add a cache and write docs for it', ['auto-coder', 'doc-writer']],
])('a chain stays a chain among hundreds of agents: %s', async (request, agents) => {
  const crowd = Array.from({ length: 400 }, (_, at) => ({ name: `kit-${at}`, description: `Tunes gadget${at}` }));
  expect(agentsOf(await decide(await catalogFrom('agents.yaml', {}, crowd), request))).toEqual(agents);
});

test('a lone trigger after a pronoun is a step', async () => {
  const catalog = await catalogWith({ printer: ['Prints', 'print'], sleeper: ['Sleeps', 'sleep'] });
  expect(agentsOf(await decide(catalog, 'print it and sleep'))).toEqual(['printer', 'sleeper']);
});
