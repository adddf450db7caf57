import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { grantsOf } from '../../../src/dispatch/coding/grants.ts';
import { codingTerms } from '../../../src/dispatch/coding/hosts.ts';
import { allowsCommand, allowsEdit } from '../../../src/dispatch/coding/judge.ts';
import { scratch } from '../../support/sandbox.ts';
import { agentOf } from '../support.ts';

test('allow names commands, MCP tools and the web, and anything else grants nothing', () => {
  const known = ['npm  test', 'Bash(git log:*)', 'make *', 'mcp__cal', 'mcp__mail__list*', 'web'];
  const unknown = ['*', '', 'Bash(*)', 'git x), Bash(rm', 'a; b', 'mcp__', '--yolo'];
  expect(grantsOf({ permissions: 'read', allow: [...known, ...unknown] }, 'docs')).toEqual({
    edit: false,
    commands: ['npm test', 'git log', 'make'],
    mcp: [{ server: 'cal' }, { server: 'mail', tool: 'list*' }, { server: 'docs' }],
    web: true,
    ignored: unknown,
  });
});

test('terms show what the CLI is really granted, and say what it is not', () => {
  const agent = agentOf([], { allow: ['npm test', 'mcp__cal', 'web'] });
  expect(codingTerms('claude', agent)).toEqual({ permissions: 'read', allow: agent.allow });
  expect(codingTerms('pi', agent)).toMatchObject({
    allow: ['npm test'],
    notice: 'Not granted: mcp__cal, web. Pi runs without MCP or web tools.',
  });
  expect(codingTerms('codex', agent).allow).toEqual(['mcp__cal', 'web']);
});

describe('a command', () => {
  const granted = ['git diff', 'git commit', 'npm test'];

  test.each([
    'git diff',
    'git diff HEAD~1 -- src/*.ts',
    'git commit -m "Fix it; at last (really)\n\nWhy"',
    "git commit -m 'costs $5 `now`'",
    'npm test 2>&1 | tail -n 20',
    'git diff && npm test',
  ])('is allowed: %s', (line) => expect(allowsCommand(granted, line)).toBe(true));

  test.each([
    '',
    'git',
    'git difftool',
    'git -c a=b diff',
    'A=b git diff',
    'git diff; rm x',
    'git diff\nrm x',
    'git diff & rm x',
    'git diff > x',
    'git diff 2>&1x',
    'git diff --output=x',
    'git diff "--out"put x',
    'git diff $(rm x)',
    'git diff "`rm x`"',
    'git diff <(rm x)',
    'git diff | sh',
    'git diff | head /etc/passwd',
    'git diff "a',
    'tail',
  ])('is refused: %s', (line) => expect(allowsCommand(granted, line)).toBe(false));

  test('is never allowed with an unquoted character that the shell acts on', () => {
    const word = fc.stringMatching(/^[a-z -]{0,8}$/);
    fc.assert(
      fc.property(word, fc.constantFrom(...'$`<>(){}\\\n#!'), word, (before, sign, after) => {
        expect(allowsCommand(granted, `git diff ${before}${sign}x${after}`)).toBe(false);
      }),
      { seed: 3 },
    );
  });
});

test('an edit stays in the project and out of .git, wherever links lead', () => {
  const cwd = scratch();
  mkdirSync(join(cwd, '.git'));
  symlinkSync(scratch(), join(cwd, 'away'));
  symlinkSync(join(scratch(), 'absent'), join(cwd, 'dangling'));
  symlinkSync('.git', join(cwd, 'inner'));
  const allowed = ['a.txt', 'new/folder/a.txt', join(cwd, 'a.txt'), '..a', '.github/ci.yml'];
  const refused = [
    '../a',
    '/etc/a',
    '~/a',
    '@/etc/a',
    '.git/config',
    'away/a',
    'away/../a',
    'dangling',
    'inner/config',
  ];
  expect([...allowed, ...refused].filter((path) => allowsEdit(cwd, path))).toEqual(allowed);
});
