import { join } from 'node:path';
import { expect, test } from 'vitest';
import { managedSettings } from '../../../src/dispatch/coding/clis/claude-rules.ts';
import { stepJob } from '../../../src/dispatch/coding/job.ts';
import { cleanEnv, scratch, writeFiles } from '../../support/sandbox.ts';
import { agentOf, handoffOf } from '../support.ts';

function rulesIn(cwd) {
  const call = { agent: agentOf([]), handoff: handoffOf({ cwd }), env: cleanEnv(), folder: scratch() };
  return managedSettings(stepJob('claude', {}, call)).permissions;
}

const permissions = { allow: ['Bash'], deny: ['Read(/private/**)'], ask: ['Bash(git push:*)'] };

test("a project's refusals are carried over from a file with a byte order mark, and its grants are not", () => {
  const root = writeFiles(scratch(), {
    '.claude/settings.json': `\ufeff${JSON.stringify({ permissions })}`,
    'src/a': '',
  });
  const { allow, deny } = rulesIn(join(root, 'src'));
  expect(allow).toEqual([]);
  expect(deny).toEqual(expect.arrayContaining([`Read(/${root}/private/**)`, 'Bash(git push:*)']));
});

test('a worktree keeps the local refusals of its main checkout', () => {
  const main = writeFiles(scratch(), { '.claude/settings.local.json': { permissions } });
  const worktree = writeFiles(scratch(), { '.git': `gitdir: ${main}/.git/worktrees/step\n` });
  expect(rulesIn(worktree).deny).toContain(`Read(/${worktree}/private/**)`);
});
