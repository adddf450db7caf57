import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chosen } from '../../src/cli/menu.ts';
import { columns, dollars, duration, oneLine, safe, shellWord } from '../../src/support/text.ts';

test('safe text holds no control character but line feed and tab', () => {
  const pieces = fc.constantFrom('\x1b', '[', ']', '31m', '2J', '\x07', '\x9b', '\r', '\n', '\t', '\b', '\u202e', 'é');
  fc.assert(
    fc.property(fc.string({ unit: pieces }), (text) => !/[^\P{Cc}\n\t]|\u202e/u.test(safe(text))),
    { seed: 1 },
  );
  expect(safe('\x1b[31mred\x1b[0m\tnaïve 👩‍💻\r\n')).toBe('red\tnaïve 👩‍💻\n');
});

test('one line is cut between characters, and says so', () => {
  expect(oneLine(' a\n  b ')).toBe('a b');
  expect(oneLine('😀'.repeat(10), 4)).toBe('😀😀😀…');
  expect(oneLine(`a${' '.repeat(1000)}b`, 10)).toBe('a…');
});

test('colour takes no room in a column', () => {
  const rows = columns([
    ['\x1b[1ma\x1b[22m', 'x'],
    ['abc', 'y'],
  ]);
  expect(rows.map(safe)).toEqual(['a    x', 'abc  y']);
});

test('amounts read as people say them', () => {
  expect([0.004, 0.03, 2].map(dollars)).toEqual(['$0.0040', '$0.03', '$2.00']);
  expect([420, 12_000, 61_000, 3_720_000].map(duration)).toEqual(['0.4s', '12s', '1m 1s', '1h 2m']);
});

test('a name is quoted for the shell only when it must be', () => {
  expect(['plugin:name', "it's $x"].map(shellWord)).toEqual(['plugin:name', `'it'\\''s $x'`]);
});

test.each([
  ['Skip it, please.', 'skip'],
  ['s', 'skip'],
  ['option 2', '2'],
  ['skip the flaky test', undefined],
  ['please', undefined],
])('the reply %j chooses %s', (reply, word) => {
  expect(chosen([{ words: ['skip'] }, { words: ['2'] }], reply)?.words[0]).toBe(word);
});
