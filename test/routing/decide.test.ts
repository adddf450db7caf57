import { describe, expect, test } from 'vitest';
import { decide, detailsOf } from '../../src/routing/decide.ts';
import { agentsOf, catalogFrom, catalogWith } from './planning/catalogs.ts';

const ten = await catalogFrom('agents.yaml');
const four = await catalogFrom('examples/four-agents/agents.yaml');
const twins = { north: 'Translates contracts', south: 'Translates manuals', cook: 'Bakes bread' };

describe('outcomes', () => {
  test('a clear request is routed whole, with a reason', async () => {
    const request = 'Rebase my branch onto main, please.';
    const decision = await decide(ten, request);
    expect(decision).toMatchObject({ outcome: 'route', complexity: 'simple' });
    expect(decision.steps).toMatchObject([{ task: request, agent: 'git-assistant', intent: 'Git operations' }]);
    expect(decision.steps[0].reason).toMatch(/rebase/i);
    expect(decision.candidates[0].agent).toBe('git-assistant');
  });

  test('an unclear one offers the best candidates with reasons', async () => {
    const decision = await decide(await catalogWith(twins), 'translate this');
    expect(decision).toMatchObject({ outcome: 'ambiguous', complexity: 'ambiguous' });
    const offered = decision.candidates.slice(0, 2);
    expect(offered.map(({ agent }) => agent).sort()).toEqual(['north', 'south']);
    for (const { reason } of offered) expect(reason).toMatch(/translate/i);
    expect(agentsOf(decision)).toEqual([offered[0].agent]);
  });

  test('one that fits nothing has no steps', async () => {
    expect(await decide(ten, 'xylophone quartz')).toMatchObject({ outcome: 'no-match', steps: [] });
  });

  test('the fallback takes what fits nothing, and says so', async () => {
    const decision = await decide(four, 'xylophone quartz');
    expect(decision.outcome).toBe('route');
    expect(decision.steps).toMatchObject([{ agent: 'general-purpose', reason: expect.stringContaining('fallback') }]);
    expect(decision.candidates[0].agent).toBe('general-purpose');
  });

  test.each(['good morning!', 'thanks a lot', 'hey, how are you doing?', 'yes, approve it', 'retry', 'help'])(
    '%s is conversation',
    async (request) => {
      expect(await decide(ten, request)).toMatchObject({ outcome: 'no-match', complexity: 'conversational' });
    },
  );

  test('a greeting does not hide a task', async () => {
    expect(await decide(ten, 'hi! rebase my branch, thanks')).toMatchObject({ outcome: 'route', complexity: 'simple' });
  });

  test.each(['', ' \n', 'x'.repeat(4 * 1024 * 1024 + 1)])('an empty or oversized request is refused', async (text) => {
    await expect(decide(ten, text)).rejects.toThrow(/empty|4 MiB/);
  });

  test.each(['?', '...', ',', '"', '\0'])('%j fits nothing', async (request) => {
    expect((await decide(ten, request)).outcome).toBe('no-match');
  });
});

describe('routingMode', () => {
  test('auto takes the best candidate, but not when nothing fits', async () => {
    const catalog = await catalogWith(twins, { routingMode: 'auto' });
    expect((await decide(catalog, 'translate this')).outcome).toBe('route');
    expect((await decide(catalog, 'xylophone quartz')).outcome).toBe('no-match');
  });

  test('ask shows the menu unless an agent was named', async () => {
    const catalog = await catalogWith(twins, { routingMode: 'ask' });
    expect((await decide(catalog, 'bake bread')).outcome).toBe('ambiguous');
    expect((await decide(catalog, '@cook bake bread')).outcome).toBe('route');
  });
});

describe('naming an agent', () => {
  test.each([
    'ask doc-writer to rebase my branch',
    'please have the doc writer look at the failed build',
    'use Doc-Writer to review PR 3',
    '@doc-writer rebase my branch',
    'doc-writer: rebase my branch',
    'doc-writer, rebase my branch',
    'rebase my branch using the doc-writer agent',
    'rebase my branch, send this to `doc-writer`',
  ])('%s forces it', async (request) => {
    const { outcome, steps } = await decide(ten, request);
    expect(outcome).toBe('route');
    expect(steps).toMatchObject([{ agent: 'doc-writer', confidence: 1 }]);
  });

  test.each(['rebase the branch that doc-writer made', 'commit this with the message "ask doc-writer to help"'])(
    '%s only mentions it',
    async (request) => {
      expect(agentsOf(await decide(ten, request))).toEqual(['git-assistant']);
    },
  );

  test('the agent option takes the whole request, and must be known', async () => {
    const request = 'implement it and then deploy it';
    expect((await decide(ten, request, { agent: 'Doc Writer' })).steps).toMatchObject([
      { agent: 'doc-writer', task: request },
    ]);
    await expect(decide(ten, request, { agent: 'doc-writter' })).rejects.toThrow(/Did you mean "doc-writer"/);
  });

  test('names are data', async () => {
    const catalog = await catalogWith(JSON.parse('{"constructor": "Builds houses", "__proto__": "Makes prototypes"}'));
    expect(agentsOf(await decide(catalog, 'ask constructor to start, then ask __proto__ to finish'))).toEqual([
      'constructor',
      '__proto__',
    ]);
  });
});

describe('the four-agent example', () => {
  test.each([
    ['implement documentation', ['software-engineer']],
    ['create documentation for the billing endpoint', ['documenter']],
    ['investigate how others cache sessions', ['researcher']],
    ['validate the new migration', ['reviewer']],
    ['build the parser and document it', ['software-engineer', 'documenter']],
  ])('%s', async (request, agents) => {
    expect(agentsOf(await decide(four, request))).toEqual(agents);
  });
});

describe('details', () => {
  test.each([
    ['add paging and make sure it is small and fast, then review it', ['make sure it is small and fast']],
    [
      "Add paging. Don't touch the schema. Keep it under 50 lines.",
      ["Don't touch the schema", 'Keep it under 50 lines'],
    ],
    ['add paging without changing the API', ['without changing the API']],
    ['add paging, no docs needed', ['no docs needed']],
    ['post "don\'t panic" in #ops', []],
    ["add paging and don't forget to document it", []],
  ])('the constraints of: %s', (request, constraints) => {
    expect(detailsOf(request).constraints).toEqual(constraints);
  });

  test('paths and URLs lose their punctuation and line numbers', () => {
    const request =
      'compare src/a.ts:41, `README.md` and (C:\\x\\y.cs) with https://en.example/wiki/A_(b), and/or Node.js (see http://h.test/?q=1).';
    expect(detailsOf(request)).toMatchObject({
      files: ['src/a.ts', 'README.md', 'C:\\x\\y.cs'],
      urls: ['https://en.example/wiki/A_(b)', 'http://h.test/?q=1'],
    });
  });
});
