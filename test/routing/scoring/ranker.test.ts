import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { locate } from '../../../src/registry/place.ts';
import { openCatalog } from '../../../src/routing/catalog.ts';
import { project } from '../../support/sandbox.ts';
import { catalogFrom } from '../planning/catalogs.ts';
import { rankerFor } from './support.ts';

const docWriter = { name: 'doc-writer', description: 'Writes docs' };
const team = [
  { name: 'documenter', description: 'Keeps project documentation', triggers: ['documentation', 'README'] },
  { name: 'engineer', description: 'Builds software', triggers: ['implement', 'code'], avoidWhen: ['research'] },
  { name: 'researcher', description: 'Gathers information', triggers: ['look up'], useWhen: ['market research'] },
  { name: 'reviewer', description: 'Judges quality', triggers: ['review'], counterExamples: ['review a book'] },
];
const first = async (agents, text, more = {}) => (await rankerFor(agents)).byWords({ text, ...more }).ranked[0];

describe('a small registry', () => {
  it.each(['document the parser', 'document it', 'WRITE THE DOCS', 'document the new billing export module'])(
    'is sure of "%s"',
    async (text) => {
      for (const agents of [[docWriter], [docWriter, { name: 'tester', description: 'Runs tests' }]]) {
        expect(await first(agents, text)).toMatchObject({ agent: 'doc-writer', sure: true });
      }
    },
  );

  it('is unsure of a tie', async () => {
    const twins = ['left', 'right'].map((name) => ({ name, description: 'Reviews code', triggers: ['review'] }));
    const { ranked, fits } = (await rankerFor(twins)).byWords({ text: 'review this' });
    expect([fits, ...ranked.map(({ sure }) => sure)]).toEqual([true, false, false]);
  });

  it.each(['asdf qwer zxcv', 'what is the weather in the alps', '???'])('finds no fit for "%s"', async (text) => {
    for (const agents of [[], [docWriter], team]) expect((await rankerFor(agents)).byWords({ text }).fits).toBe(false);
  });
});

describe('phrases', () => {
  it('favours the leading verb', async () => {
    expect(await first(team, 'implement documentation')).toMatchObject({ agent: 'engineer', sure: true });
    expect(await first(team, 'please review the code')).toMatchObject({ agent: 'reviewer', sure: true });
  });

  it('matches whole words only', async () => {
    expect((await rankerFor(team)).byWords({ text: 'preview the barcode' }).fits).toBe(false);
  });

  it('falls back to the next best when the best should be avoided', async () => {
    expect((await first(team, 'the market research on code')).agent).toBe('researcher');
  });

  it('holds a counter-example against its agent', async () => {
    const ranker = await rankerFor(team);
    expect(ranker.byWords({ text: 'review this book' }).contributions('reviewer').counterExamples).toBeLessThan(0);
  });

  it('names the trigger as the reason', async () => {
    expect((await rankerFor(team)).byWords({ text: 'look up prices' }).reason('researcher')).toContain('"look up"');
  });
});

it('never ranks a manual or excluded agent', async () => {
  expect(await first([{ ...docWriter, manual: true }], 'write docs')).toBeUndefined();
  expect(await first([docWriter], 'write docs', { exclude: ['doc-writer'] })).toBeUndefined();
});

it('follows the latest correction of the same request, and is sure', async () => {
  const corrections = ['researcher', 'documenter'].map((agent, id) => ({ id, request: 'Review the code', agent }));
  expect(await first(team, 'review the code', { corrections })).toMatchObject({ agent: 'documenter', sure: true });
  expect((await first(team, 'implement a cache', { corrections })).agent).toBe('engineer');
});

describe('words', () => {
  it.each([
    ['transalte this to german', 'translator'],
    ['TRANSLTE IT', 'translator'],
    ['resume ce texte', 'résumé'],
    ['RE\u0301SUME\u0301 ce texte', 'résumé'],
    ['明天北京天气怎么样', '天气'],
    ['ｔｒａｎｓｌａｔｅ it', 'translator'],
    ['refactor the parser', 'coder'],
  ])('reads "%s"', async (text, agent) => {
    const descriptions = {
      translator: 'Translates',
      résumé: 'Rédige un résumé',
      天气: '查询城市的天气预报',
      coder: 'Writes code',
    };
    const agents = Object.entries(descriptions).map(([name, description]) => ({ name, description }));
    expect(await first(agents, text)).toMatchObject({ agent, sure: true });
  });

  it('does not take one short word for a slip of another', async () => {
    const ranker = await rankerFor([{ name: 'planner', description: 'Plans a case' }]);
    expect(ranker.byWords({ text: 'plant a cake' })).toMatchObject({ fits: false, ranked: [{ hint: false }] });
  });

  it("does not let one agent's examples take another's plain request", async () => {
    const examples = ['can you please tell me my balance', 'can you tell me what I owe', 'please tell me my limit'];
    const agents = [
      { name: 'bank', description: 'Accounts', examples },
      { name: 'weather', description: 'Forecasts' },
    ];
    expect((await first(agents, 'can you please tell me the weather')).agent).toBe('weather');
  });

  it("sends an example to its agent, past another's trigger", async () => {
    const agents = [...team, { ...docWriter, examples: ['review the glossary'] }];
    expect(await first(agents, 'Review the glossary!')).toMatchObject({ agent: 'doc-writer', sure: true });
  });

  it.each(['alphabet soup', 'order a pizza', 'preview the site'])(
    'finds no fit in the fragments of "%s"',
    async (text) => {
      const agents = [{ name: 'alpha', description: 'Runs a test suite', triggers: ['alpha'] }, docWriter];
      expect((await rankerFor(agents)).byWords({ text }).fits).toBe(false);
    },
  );

  it('keeps the leading verb when two agents would hand a request to each other', async () => {
    const agents = [
      { ...team[0], avoidWhen: ['implementation'] },
      { ...team[1], avoidWhen: ['documentation'] },
    ];
    expect(await first(agents, 'implement documentation')).toMatchObject({ agent: 'engineer', sure: true });
  });

  it('lets avoidWhen outweigh a leading trigger', async () => {
    const agents = [
      { name: 'quick', description: 'Handles database work', triggers: ['migrate'], avoidWhen: ['production'] },
      { name: 'careful', description: 'Runs database migrations' },
    ];
    expect((await first(agents, 'migrate the database')).agent).toBe('quick');
    expect((await first(agents, 'migrate the production database')).agent).toBe('careful');
  });
});

describe('corrections', () => {
  const corrections = [{ id: 1, request: 'implement a helm chart for billing', agent: 'researcher', from: 'engineer' }];

  it('move a request that shares what set the corrected one apart', async () => {
    const ranked = await first(team, 'implement the helm chart for redis', { corrections });
    expect(ranked).toMatchObject({ agent: 'researcher', sure: true });
  });

  it.each(['implement a cache', 'review the code for billing'])('leave "%s" alone', async (text) => {
    expect(await first(team, text, { corrections })).toEqual(await first(team, text));
  });

  it.each(['reviewer', undefined])('outrank a leading trigger, coming from %s', async (from) => {
    const taught = { corrections: [{ id: 1, request: 'review the parser', agent: 'documenter', from }] };
    expect((await first(team, 'please review the parser again', taught)).agent).toBe('documenter');
    expect((await first(team, 'implement the parser', taught)).agent).toBe('engineer');
  });

  it('ignore an agent that has gone', async () => {
    const gone = [{ id: 1, request: 'review it', agent: 'nobody' }];
    expect((await first(team, 'review it', { corrections: gone })).agent).toBe('reviewer');
  });
});

describe('confidence', () => {
  it('is that of the group for agents that do one job, however many', async () => {
    const reviewers = Array.from({ length: 15 }, (_, at) => ({ name: `p${at}:reviewer`, description: 'Reviews code' }));
    const ranking = (await rankerFor([...reviewers, docWriter])).byWords({ text: 'review my code' });
    expect(ranking.ranked[0].sure).toBe(false);
    expect(ranking.tied().filter(({ sure }) => sure)).toHaveLength(15);
  });

  it('falls down the ranking and sums to at most 1, and contributions sum to the score', async () => {
    const ranker = await rankerFor(team);
    const vocabulary = 'implement code review a book look up market research README the of zzz 漢 \0'.split(' ');
    const property = fc.property(fc.array(fc.constantFrom(...vocabulary)), (words) => {
      const { ranked, contributions } = ranker.byWords({ text: words.join(' ') });
      const confidences = ranked.map(({ confidence }) => confidence);
      const sum = (values) => values.reduce((total, value) => total + value, 0);
      expect(confidences).toEqual(confidences.toSorted((a, b) => b - a));
      expect(sum(confidences)).toBeLessThanOrEqual(1);
      for (const { agent, score } of ranked) expect(sum(Object.values(contributions(agent)))).toBeCloseTo(score);
    });
    fc.assert(property, { seed: 1 });
  });
});

describe('the leading trigger', () => {
  it.each([
    ['agents.yaml', 'auto-coder'],
    ['examples/four-agents/agents.yaml', 'software-engineer'],
  ])('makes "implement documentation" coding in %s', async (file, agent) => {
    const { ranker } = await catalogFrom(file);
    expect(ranker.byWords({ text: 'implement documentation' }).ranked[0]).toMatchObject({ agent, sure: true });
  });

  it('is sure although another description has the same verb', async () => {
    const agents = [
      { name: 'coder', description: 'Writes code', triggers: ['write'] },
      { ...docWriter, triggers: ['document'] },
    ];
    expect(await first(agents, 'write the changelog')).toMatchObject({ agent: 'coder', sure: true });
  });

  it('of a packaged agent gives way to an installed specialist', async () => {
    const { cwd, env } = project({
      '.claude/agents/a.md': '---\nname: test-writer\ndescription: Writes unit tests.\n---\n',
    });
    const { ranker } = await openCatalog(locate({ cwd, env }));
    const leader = (text) => ranker.byWords({ text }).ranked[0].agent;
    expect(['write unit tests for the parser', 'write a parser'].map(leader)).toEqual(['test-writer', 'auto-coder']);
  });

  it.each([
    ['write a migration for the users table', 'db-migrator'],
    ['make the console accessible', 'accessibility'],
    ['fix the login bug', 'auto-coder'],
    ['send the payments total on telegram', 'telegram-assistant'],
    ['build a telegram bot', 'telegram-bot'],
    ['write a function to parse dates', 'auto-coder'],
  ])('of a packaged agent holds only while no installed one knows more: %s', async (text, agent) => {
    const installed = {
      'db-migrator': 'Writes and reviews database migrations. Use when the schema changes or a table is added.',
      accessibility: 'Audits web pages for accessibility. Use when asked to make something accessible, or about WCAG.',
      'telegram-bot': 'Builds Telegram bots, with menus and payments.',
      'board-triager': 'Reads the bug reports on a planning board, labels them, and says which team should fix each.',
    };
    const files = Object.entries(installed).map(([name, description]) => [
      `.claude/agents/${name}.md`,
      `---\nname: ${name}\ndescription: ${description}\n---\n`,
    ]);
    const { cwd, env } = project(Object.fromEntries(files));
    const { ranker } = await openCatalog(locate({ cwd, env }));
    expect(ranker.byWords({ text }).ranked[0].agent).toBe(agent);
  });
});

describe('agents with a word in common', () => {
  it('do not tie when their verbs differ', async () => {
    const agents = [
      { name: 'code-writer', description: 'Writes code' },
      { name: 'code-reviewer', description: 'Reviews code' },
    ];
    expect((await rankerFor(agents)).byWords({ text: 'fix the code' }).tied()).toEqual([]);
  });

  it('are told apart by one word when they share a trigger', async () => {
    const agents = ['Python', 'JavaScript'].map((name) => ({
      name,
      description: `Reviews ${name} code`,
      triggers: ['review'],
    }));
    expect(await first(agents, 'review this python code')).toMatchObject({ agent: 'Python', sure: true });
    expect((await first(agents, 'review this code')).sure).toBe(false);
  });
});
