import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jsonPiecesOf, piecesOf } from '../../src/support/pieces.ts';

const letters = fc.constantFrom('a', '"', '\\', '\n', '\0', '—', '😀', '\ud83d', '\ude00');
const long = fc.string({ unit: letters, minLength: 1, maxLength: 7 }).map((text) => text.repeat(40_000));
const settings = { seed: 1, numRuns: 20 };

test('pieces that are encoded one by one give the bytes of the whole text', () => {
  const check = (text) => Buffer.concat([...piecesOf(text)].map(Buffer.from)).equals(Buffer.from(text));
  expect(check(`a${'😀'.repeat(40_000)}`)).toBe(true);
  fc.assert(fc.property(long, check), settings);
});

test('JSON in pieces is what JSON.stringify gives', () => {
  const values = fc.record({ request: long, steps: fc.array(fc.oneof(long, fc.jsonValue()), { maxLength: 3 }) });
  const check = (value, indent) => [...jsonPiecesOf(value, indent)].join('') === JSON.stringify(value, null, indent);
  fc.assert(fc.property(values, fc.constantFrom(undefined, 2), check), settings);
});

test('a long text is in no one piece, and a small value is one', () => {
  const pieces = [...jsonPiecesOf({ output: 'a'.repeat(1e6) })];
  expect(Math.max(...pieces.map(({ length }) => length))).toBeLessThan(100_000);
  expect([...jsonPiecesOf({ output: 'a' })]).toEqual(['{"output":"a"}']);
});
