/** Gives a step that edits beside others a git worktree and branch of its own. */
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { isAbsolute, join, relative } from 'node:path';
import { promisify } from 'node:util';
import type { Handoff, Worktree } from '../../machines/work.ts';
import { makePrivateFolder } from '../support/files.ts';
import { type Env, stateFolder } from '../support/paths.ts';
import { shellWord } from '../support/text.ts';

export type Site = Pick<Handoff, 'run' | 'step' | 'cwd' | 'agent' | 'worktree'>;

async function git(cwd: string, env: Env, ...args: string[]): Promise<string> {
  const options = { cwd, env, timeout: 300_000, maxBuffer: 1 << 28 };
  return (await promisify(execFile)('git', args, options)).stdout.replace(/\r?\n$/, '');
}

let lastChange: Promise<unknown> = Promise.resolve();

/** Git trips over a worktree that is half made or half removed, so this process changes them one at a time. */
function inTurn<T>(change: () => Promise<T>): Promise<T> {
  const done = lastChange.then(change);
  lastChange = done.catch(() => {});
  return done;
}

/** Outside the run's own folder, which pruning removes. */
const placeOf = ({ worktree = '' }: Site, env: Env) => ({
  path: join(stateFolder(env), 'worktrees', worktree),
  branch: `routeslip/${worktree}`,
});

export async function isCleanTree(cwd: string, env: Env): Promise<boolean> {
  try {
    await git(cwd, env, 'rev-parse', '--verify', 'HEAD');
    return (await git(cwd, env, 'status', '--porcelain', '--untracked-files=normal')) === '';
  } catch {
    return false;
  }
}

/** Makes the step's worktree, or finds the one that an earlier attempt left, and points the handoff at it. */
export async function enterWorktree(handoff: Handoff, env: Env): Promise<Handoff> {
  const { path, branch } = placeOf(handoff, env);
  const root = await git(handoff.cwd, env, 'rev-parse', '--show-toplevel');
  if (!existsSync(path)) {
    makePrivateFolder(join(path, '..'));
    await inTurn(() => git(root, env, 'worktree', 'add', '--quiet', '-b', branch, path, 'HEAD'));
  }
  const cwd = join(path, await git(handoff.cwd, env, 'rev-parse', '--show-prefix'), '.');
  makePrivateFolder(cwd);
  const moved = (file: string) =>
    isAbsolute(file) && !relative(root, file).startsWith('..') ? join(path, relative(root, file)) : file;
  const rule = `Other steps are running too. Edit only inside ${path}, your own git worktree of ${root}.`;
  return { ...handoff, cwd, files: handoff.files.map(moved), constraints: [...handoff.constraints, rule] };
}

/** Commits what the step left to its branch. The worktree is removed only when it holds nothing at all. */
export async function leaveWorktree(site: Site, env: Env): Promise<Worktree | undefined> {
  const { path, branch } = placeOf(site, env);
  if (!existsSync(path)) return undefined;
  const message = `Step ${site.step} of run ${site.run}, by ${site.agent}`;
  const commands = [
    `git merge --no-edit ${branch}`,
    `git worktree remove ${shellWord(path)}`,
    `git branch -d ${branch}`,
  ];
  try {
    if (await git(path, env, 'status', '--porcelain', '--untracked-files=normal')) {
      const author = ['user.name=routeslip', 'user.email=routeslip@localhost', 'commit.gpgSign=false'];
      await git(path, env, 'add', '--all');
      await git(path, env, ...author.flatMap((setting) => ['-c', setting]), 'commit', '--no-verify', '-qm', message);
    }
    const tip = await git(path, env, 'rev-parse', 'HEAD');
    const commits = await git(site.cwd, env, 'rev-list', '--count', tip, branch, '^HEAD');
    if (commits === '0' && !(await git(path, env, 'status', '--porcelain', '--ignored'))) {
      await inTurn(() => git(site.cwd, env, 'worktree', 'remove', path));
      await git(site.cwd, env, 'branch', '-d', branch).catch(() => {});
      return undefined;
    }
    // The agent may have moved to a branch of its own.
    if (tip !== (await git(path, env, 'rev-parse', branch))) commands.unshift(`git merge --no-edit ${tip}`);
  } catch {
    commands.unshift(
      `git -C ${shellWord(path)} add --all`,
      `git -C ${shellWord(path)} commit -m ${shellWord(message)}`,
    );
  }
  return { path, branch, commands };
}
