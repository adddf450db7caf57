import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { evaluate } from '../../../src/routing/evaluate.ts';
import { readCases } from '../../../src/routing/evaluate-cases.ts';
import { project, scratch, writeFiles } from '../../support/sandbox.ts';

describe('scoring', () => {
  /** Each request spells out its own decision: the outcome, then the agents. */
  async function route(request) {
    const [outcome, ...agents] = request.split(' ');
    const candidates = agents.map((agent) => ({ agent }));
    return { outcome, candidates, steps: outcome === 'no-match' ? [] : candidates };
  }

  test('counts each measure over its own cases', async () => {
    const cases = [
      { request: 'route a', expect: ['a'], tag: 'easy' },
      { request: 'route b', expect: ['a'] },
      { request: 'ambiguous b', expect: ['a'] },
      { request: 'ambiguous c', expect: ['c'], tag: 'easy' },
      { request: 'no-match c', expect: ['c'] },
      { request: 'route c', expect: [] },
      { request: 'no-match', expect: [] },
      { request: 'plan b a', expect: ['a', 'b'] },
      { request: 'plan b a', expect: ['a', 'b'], ordered: false },
    ].map((one, at) => ({ ...one, line: at + 1 }));
    const evaluation = await evaluate(cases, route);
    expect(evaluation).toMatchObject({
      accuracy: 4 / 9,
      top1: 3 / 5,
      precision: 1 / 3,
      coverage: 2 / 5,
      confused: [{ expected: 'a', got: 'b', count: 2 }],
      tags: [{ tag: 'easy', cases: 2, accuracy: 1 }],
    });
    expect(evaluation.misses.map(({ line }) => line)).toEqual([2, 3, 5, 6, 8]);
  });

  test('takes the fallback as right where no agent fits, and measures nothing without cases for it', async () => {
    const evaluation = await evaluate([{ request: 'route general', expect: [] }], route, 'general');
    expect(evaluation).toMatchObject({ accuracy: 1, top1: null, coverage: null });
  });
});

describe('a file of cases', () => {
  const read = (content) => readCases(join(writeFiles(scratch(), { cases: content }), 'cases'), ['baker', 'tailor']);
  const cases = [
    { request: 'bake a café loaf', expect: ['baker'] },
    { request: 'sing', expect: [] },
  ];
  const [first, second] = cases.map((one) => JSON.stringify(one));

  test.each([
    ['as lines', `${first}\n${second}`, [1, 2]],
    ['from Windows', `\ufeff${first}\r\n\r\n${second}\r\n`, [1, 3]],
    ['with comments and commas', `# mine\n${first},\n// more\n${second},\n`, [2, 4]],
    ['as a JSON list', JSON.stringify(cases, undefined, 2), [2, 8]],
    ['as YAML', '- request: bake a café loaf\n  expect: Baker\n- { request: sing, expect: [] }\n', [1, 3]],
  ])('is read %s', (_, content, lines) => {
    expect(read(content)).toEqual(cases.map((one, at) => ({ ...one, line: lines[at] })));
  });

  test.each([
    [`${first}\n{"request": "x", `, /cases:2: Expected \{"request"/],
    ['{"request": "x", "expected": []}', /cases:1: expect is missing/],
    ['{"request": " ", "expect": []}', /cases:1: The request is empty/],
    ['{"request": "x", "expect": ["bakr"]}', /cases:1: Unknown agent "bakr". Did you mean "baker"/],
    ['\n', /holds no cases/],
    [Buffer.from(first, 'latin1'), /Save it as UTF-8/],
    [Buffer.from(second, 'utf16le'), /Save it as UTF-8/],
  ])('names what is wrong with %j', (content, message) => {
    expect(() => read(content)).toThrow(message);
  });
});

describe('routeslip eval', () => {
  const { cli } = project({
    'agents.yaml': {
      agents: [
        { name: 'baker', description: 'Bakes bread', triggers: ['bake'] },
        { name: 'tailor', description: 'Mends coats', triggers: ['mend'] },
      ],
    },
    'cases.jsonl': '{"request": "bake bread", "expect": ["baker"]}\n{"request": "mend coats", "expect": ["baker"]}\n',
  });

  test('shows the scores, the confused pairs and the misses', async () => {
    const { code, stdout } = await cli(['eval', 'cases.jsonl']);
    expect(code).toBe(0);
    expect(stdout).toMatch(/Accuracy +50.0%.*1× +baker +lost to tailor.*line 2 +mend coats/s);
  });

  test.each([
    ['0.5', 0],
    ['50%', 0],
    ['51', 1],
    ['1', 1],
  ])('with --min-accuracy %s exits %i', async (threshold, exit) => {
    const { code, json } = await cli(['eval', 'cases.jsonl', '--json', '--min-accuracy', threshold]);
    expect([code, json().passed]).toEqual([exit, exit === 0]);
  });

  test.each(['most', '101%', ''])('refuses the threshold "%s"', async (threshold) => {
    expect((await cli(['eval', 'cases.jsonl', '--min-accuracy', threshold])).code).toBe(2);
  });
});
