import { describe, expect, test } from 'vitest';
import { decide } from '../../../src/routing/decide.ts';
import { agentsOf, catalogFrom, catalogWith } from '../planning/catalogs.ts';

const ten = await catalogFrom('agents.yaml');
const greek = await catalogWith({ a: ['First', 'alpha'], b: ['Second', 'beta'], c: ['Third', 'gamma'] });

describe('payload neither chooses nor splits', () => {
  test.each([
    'alpha "beta it, then gamma it"',
    'alpha “beta it, then gamma it”',
    "alpha 'beta it, then gamma it'",
    'alpha `beta && gamma`',
    'alpha this\n```\nbeta it\nthen gamma it',
    'alpha this:\nbeta it\nthen gamma it',
    `alpha this text\n\n${'Beta it, then gamma it. '.repeat(20)}`,
    'alpha the log\nERROR beta failed, then gamma failed\n    at beta (gamma.js:1)',
    'alpha src/beta/gamma.ts',
    'alpha https://beta.example/gamma?then=beta',
    'alpha a thing called beta',
    '\x1b[31malpha the thing\x1b[0m',
  ])('%j', async (request) => {
    expect(await decide(greek, request)).toMatchObject({ outcome: 'route', steps: [{ agent: 'a', task: request }] });
  });

  test.each([
    ['send to slack: review the PR and then merge it', 'slack-connector'],
    ['tell #ops we will merge the fix and then deploy it', 'slack-connector'],
    ['let #deploy know the security audit passed', 'slack-connector'],
    ['tell Ana that the review is done on telegram', 'telegram-assistant'],
  ])('the body of: %s', async (request, agent) => {
    expect(await decide(ten, request)).toMatchObject({ outcome: 'route', steps: [{ agent }] });
  });

  test('an instruction may go on after a paste', async () => {
    expect(agentsOf(await decide(greek, 'alpha this:\ngamma gamma\n\nthen beta it'))).toEqual(['a', 'b']);
  });

  test('payload is no reason to dispatch an instruction that fits nothing', async () => {
    expect((await decide(greek, 'translate "beta the thing" into French')).outcome).toBe('no-match');
  });

  test('an instruction that only points is routed by what it points at', async () => {
    expect(agentsOf(await decide(greek, 'can you help with this: "beta the thing"'))).toEqual(['b']);
  });
});

describe('negation', () => {
  test.each([
    "don't beta it, just alpha it",
    'alpha it but do not beta it',
    'instead of beta, alpha it',
    'alpha it, no beta needed',
  ])('%s rules its agent out', async (request) => {
    const { steps, candidates, constraints } = await decide(greek, request);
    expect(steps).toMatchObject([{ agent: 'a' }]);
    expect(candidates.map(({ agent }) => agent)).not.toContain('b');
    expect(constraints).toEqual([expect.stringContaining('beta')]);
  });

  test('but not from work that needs the same agent', async () => {
    expect(agentsOf(await decide(ten, "rebase onto main but don't squash"))).toEqual(['git-assistant']);
  });

  test('an agent refused by name is out even when it fits', async () => {
    expect(agentsOf(await decide(ten, "write the readme, but don't use doc-writer"))).not.toContain('doc-writer');
  });

  test('a request that only forbids is not dispatched', async () => {
    expect(await decide(ten, "don't deploy")).toMatchObject({ outcome: 'no-match', constraints: ["don't deploy"] });
  });
});

test.each([
  ['compare Jenkins and Telegram', 'web-researcher'],
  ['write a script to fetch and merge the two files', 'auto-coder'],
  ['document the review and merge process', 'doc-writer'],
  ['I fixed the bug and wrote the docs, now commit it', 'git-assistant'],
  ['review the diff and tell me what you think', 'code-reviewer'],
  ['after the review, merge the branch', 'git-assistant'],
  ['write docs for the security-scanner agent', 'doc-writer'],
  ['implement documentation', 'auto-coder'],
  ['document the implementation', 'doc-writer'],
])('%s is one job', async (request, agent) => {
  expect(agentsOf(await decide(ten, request))).toEqual([agent]);
});
