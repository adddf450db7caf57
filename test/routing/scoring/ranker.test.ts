import { describe, expect, it } from 'vitest';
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
