import { expect, test } from 'vitest';
import { findName, resolveName } from '../../src/registry/names.ts';

const names = ['code-reviewer', 'Lint', 'lint', 'kit:deploy', 'kit:test', 'lab:test', '__proto__'];

test.each([
  ['lint', 'lint'],
  ['Code Reviewer', 'code-reviewer'],
  ['@code_reviewer', 'code-reviewer'],
  ['deploy', 'kit:deploy'],
  ['__proto__', '__proto__'],
  ['LINT', undefined],
  ['test', undefined],
  ['constructor', undefined],
  ['', undefined],
])('%j names %s', (typed, name) => {
  expect(findName(names, typed)).toBe(name);
});

test('an unknown name gets a suggestion and the known agents', () => {
  expect(() => resolveName(names, 'code-reveiwer')).toThrow(
    `Unknown agent "code-reveiwer". Did you mean "code-reviewer"? Known agents: ${names.join(', ')}.`,
  );
  expect(() => resolveName(names, 'test')).toThrow('could be any of: kit:test, lab:test.');
  const many = Array.from({ length: 100 }, (_, at) => `agent-${at}`);
  expect(() => resolveName(many, 'x'.repeat(1e6))).toThrow(/agent-39 and 60 more/);
});
