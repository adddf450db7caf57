import { expect, test } from 'vitest';
import { project, writeFiles } from '../support/sandbox.ts';
import { definition } from './support.ts';

const examples = ['file', 'module', 'branch', 'patch', 'script', 'class', 'folder', 'package'].map(
  (noun) => `tidy the ${noun}`,
);
const twin = (name) => ({
  name,
  description: 'Tidies code.',
  examples,
  counterExamples: ['deploy it', 'send mail'],
  run: { command: ['node'] },
});

test('doctor shows runners, and gives each problem a fix', async () => {
  const { cli, env } = project({
    'agents.yaml': {
      agents: [
        twin('one'),
        twin('two'),
        { name: 'lost', description: 'Mails people.', run: { command: ['no-such-program'] } },
      ],
    },
    '.claude/agents/x.md': definition('x'),
    '.claude/commands/empty.md': '',
  });
  writeFiles(env.HOME, { '.claude/agents/x.md': definition('x', 'Hidden.') });
  const { agents, problems, trusted } = (await cli(['doctor', '--json'])).json();
  expect(trusted).toBe(false);
  expect(agents.filter(({ unavailable }) => unavailable).map(({ name }) => name)).toEqual(['lost', 'x']);
  expect([...new Set(problems.map(({ kind }) => kind))]).toEqual(['broken', 'shadowed', 'conflict', 'overlap']);

  const { code, stdout } = await cli(['doctor']);
  expect(code).toBe(0);
  expect(stdout).toContain('no-such-program');
  for (const { message, fix } of problems) expect(stdout).toContain(`${message}\n  Fix: ${fix}`);
});

test('doctor reports an agents file that does not load', async () => {
  const { code, stdout } = await project({ 'agents.yaml': 'fallbak: x' }).cli(['doctor']);
  expect([code, stdout]).toEqual([0, expect.stringContaining('Did you mean "fallback"?')]);
});
