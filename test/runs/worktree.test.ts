import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project, writeFiles } from '../support/sandbox.ts';
import { coordinatorWith, planOf } from './support.ts';

const editor = (name, script) => ({
  name,
  description: name,
  permissions: 'edit',
  run: { command: ['sh', '-c', script] },
});
const agents = [
  editor('left', 'echo left > left.txt; pwd'),
  editor('right', 'echo right > right.txt; pwd'),
  editor('idle', 'echo nothing to do'),
  editor('broken', 'echo half > half.txt; exit 1'),
];

async function repository() {
  const { cwd, env } = project({ 'README.md': 'hello' });
  const identity = ['AUTHOR', 'COMMITTER'].flatMap((who) => [`GIT_${who}_NAME=t`, `GIT_${who}_EMAIL=t@localhost`]);
  const sh = (script) => execFileSync('env', [...identity, 'sh', '-ec', script], { cwd, env, encoding: 'utf8' });
  sh('git init -q -b main; git add -A; git commit -qm first');
  return { cwd, sh, coordinator: await coordinatorWith({ agents, cwd, env }) };
}

test('steps that edit get a worktree each, and the commands of the summary merge them', async () => {
  const { cwd, sh, coordinator } = await repository();
  const run = await coordinator.submit('go', { plan: planOf('left', 'right', 'idle'), parallel: true, yes: true });
  expect([run.status, sh('git status --porcelain')]).toEqual(['completed', '']);
  expect(new Set([cwd, run.steps[0].output.trim(), run.steps[1].output.trim()]).size).toBe(3);
  expect(run.steps[2].metadata?.worktree).toBeUndefined();

  sh(
    run.summary
      .split('\n')
      .filter((line) => line.startsWith('  git'))
      .join('\n'),
  );
  expect(sh('cat left.txt right.txt; git branch --format="%(refname:short)"')).toBe('left\nright\nmain\n');
});

test('the work of a failed step outlives an abort, a prune and a close', async () => {
  const { coordinator } = await repository();
  const { id } = await coordinator.submit('go', { plan: planOf('left', 'broken'), parallel: true, yes: true });
  const run = await coordinator.abort(id);
  await coordinator.prune(0);
  await coordinator.close();
  const { path, branch } = run.steps[1].metadata.worktree;
  expect(readFileSync(join(path, 'half.txt'), 'utf8')).toBe('half\n');
  expect(run.summary).toContain(branch);
});

test('side by side is refused while the tree has changes', async () => {
  const { cwd, sh, coordinator } = await repository();
  const run = await coordinator.submit('go', { plan: planOf('left', 'right') });
  expect(run.modes).toContain('parallel');
  writeFiles(cwd, { 'draft.txt': 'unsaved' });
  await expect(coordinator.approve(run.id, { mode: 'parallel' })).rejects.toThrow('Commit or stash');
  await expect(coordinator.submit('go', { plan: planOf('left', 'right'), parallel: true })).rejects.toThrow('stash');

  sh('git add -A; git commit -qm draft');
  expect((await coordinator.approve(run.id, { mode: 'parallel' })).status).toBe('completed');
  expect(existsSync(join(cwd, 'left.txt'))).toBe(false);
});

test('after an edit no two steps share a worktree, and the summary still names the replaced one', async () => {
  const { sh, coordinator } = await repository();
  const { id } = await coordinator.submit('go', { plan: planOf('broken', 'left'), parallel: true, yes: true });
  await coordinator.correct('idle', { run: id });
  const { summary } = await coordinator.approve(id, { plan: planOf('right') });
  const branches = [...summary.matchAll(/^To merge (.+):$/gm)].map(([, branch]) => branch);
  expect(branches.map((branch) => sh(`git diff --name-only main ${branch}`)).sort()).toEqual([
    'half.txt\n',
    'left.txt\n',
    'right.txt\n',
  ]);
});
