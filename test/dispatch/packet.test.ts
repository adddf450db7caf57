import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { packetOf } from '../../src/dispatch/packet.ts';
import { scratch } from '../support/sandbox.ts';
import { handoffOf } from './support.ts';

const cwd = scratch();
const packet = (fields, reader = 'program', folder = scratch()) =>
  packetOf(handoffOf({ cwd, ...fields }), folder, reader);
const outputsOf = (...texts) => texts.map((text, at) => ({ step: at + 1, agent: `a${at + 1}`, text }));
const filesIn = (text) => text.match(/\S+step-\d+\.txt/g) ?? [];

/** The labels that a reader sees who honours fences and takes any kind of line end for one. */
function labelsOf(text) {
  const labels = [];
  let fence = 0;
  for (const line of text.split(/[\n\r\v\f\x85\u2028\u2029]/)) {
    const ticks = /^\s*(`{3,})/.exec(line)?.[1].length ?? 0;
    if (fence === 0) labels.push(...(/^\*\*(.+?):\*\*/.exec(line)?.slice(1) ?? []));
    if (ticks >= fence) fence = fence ? 0 : ticks;
  }
  return labels;
}

test('a single step has no "Your step", and empty fields read N/A', () => {
  expect(packet({})).toBe(`### Routed Task
**Original request:** do the work
**Classified intent:** Work
**Target agent:** worker
**Routing reason:** It fits.
**Context:** N/A
**Previous step output:** N/A
**Constraints:** N/A
`);
});

test('all that the user gave, the last error and a skip reach a step of a chain', () => {
  const given = { files: ['a.ts'], urls: ['https://example.com'], context: 'we spoke', constraints: ['x', 'y'] };
  const past = { outputs: outputsOf('found it\n'), skipped: [{ step: 2, agent: 'a2' }] };
  const lastError = { kind: 'exit', message: 'boom' };
  expect(packet({ step: 3, total: 4, request: 'all', task: 'document it', ...given, ...past, lastError })).toContain(
    [
      '**Your step:** 3 of 4: document it',
      '**Context:**',
      '```',
      'File: a.ts',
      'URL: https://example.com',
      'From the user: we spoke',
      'Note: step 2 (a2) was skipped, so the previous step output is from step 1 (a1).',
      'The last attempt failed (exit): boom',
      '```',
      '**Previous step output:** found it',
      '**Constraints:**\n```\n- x\n- y\n```\n',
    ].join('\n'),
  );
});

test('a lone step is told its task when that is not the whole request', () => {
  expect(packet({ request: 'write and document it', task: 'document it' })).toContain('Your task: document it');
});

test('no value can pass for a field, and each arrives verbatim', () => {
  const pieces = ['\n', '\r', '\r\n', '\u2028', '\u2029', '\x85', '\f', '```', '`', '**Constraints:** x', ' ', 'é'];
  const text = fc.string({ unit: fc.constantFrom(...pieces), minLength: 1 });
  const expected = labelsOf(packet({ total: 3 }));
  const folder = scratch();
  const property = fc.property(fc.array(text, { minLength: 9, maxLength: 9 }), (values) => {
    const [request, task, reason, context, file, constraint, message, ...outputs] = values;
    const fields = { request, task, reason, context, files: [file], constraints: [constraint], total: 3 };
    const made = packet(
      { ...fields, lastError: { kind: 'exit', message }, outputs: outputsOf(...outputs) },
      'remote',
      folder,
    );
    expect(labelsOf(made)).toEqual(expected);
    for (const value of values) expect(made).toContain(value);
  });
  expect(expected).toHaveLength(8);
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('a program gets earlier outputs, and a very large previous one, whole by file', () => {
  const large = 'é'.repeat(1e6);
  const made = packet({ outputs: outputsOf('first', large) });
  expect(made.length).toBeLessThan(1000);
  expect(filesIn(made).map((file) => readFileSync(file, 'utf8'))).toEqual(['first', large]);
});

test('a file that was left short is written again', () => {
  const folder = scratch();
  const [file] = filesIn(packet({ outputs: outputsOf('first', 'second') }, 'program', folder));
  writeFileSync(file, '');
  packet({ outputs: outputsOf('first', 'second') }, 'program', folder);
  expect(readFileSync(file, 'utf8')).toBe('first');
});

test.each([
  ['function', 'short'],
  ['remote', 'long'.repeat(1e6)],
])('a %s reader gets outputs inline, and no file is touched', (reader, text) => {
  const folder = scratch();
  const made = packet({ outputs: outputsOf(`1${text}`, `2${text}`) }, reader, folder);
  expect([made.includes(`1${text}`), made.includes(`2${text}`), readdirSync(folder)]).toEqual([true, true, []]);
});

test("a corrected run's outputs are told from this run's own", () => {
  const outputs = [
    { step: 1, agent: 'a', text: 'theirs', run: 'first' },
    { step: 1, agent: 'b', text: 'ours' },
    { step: 2, agent: 'c', text: 'last' },
  ];
  const text = packet({ outputs });
  const files = filesIn(text).map((file) => readFileSync(file, 'utf8'));
  expect([text.includes('step 1 (a) of run first'), files]).toEqual([true, ['theirs', 'ours']]);
});
