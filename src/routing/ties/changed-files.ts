import { dirname } from 'node:path';

const DEADLINE = 2000;
const REUSE_MILLISECONDS = 1000;

let last: { cwd: string; files: string[]; until: number } | undefined;

/** Asking git takes as long as a hundred decisions, so a burst of requests shares one answer. */
export async function changedFiles(cwd: string): Promise<string[]> {
  if (last?.cwd !== cwd || performance.now() > last.until) {
    last = { cwd, files: await askGit(cwd), until: performance.now() + REUSE_MILLISECONDS };
  }
  return last.files;
}

/**
 * The files that are changed in the checkout, or else those of its last commit, from the repository's root. None when
 * git is missing, slow or refuses.
 *
 * Routing needs no trust, so git must run nothing that the repository's settings name: no file monitor, no filter, no
 * hook on refreshing the index, no submodule, and no fetch of a missing object.
 */
async function askGit(cwd: string): Promise<string[]> {
  const { execFile } = await import('node:child_process');
  const { promisify } = await import('node:util');
  const env = { ...process.env, GIT_OPTIONAL_LOCKS: '0', GIT_ALLOW_PROTOCOL: 'none', GIT_NO_LAZY_FETCH: '1' };
  // It starts elsewhere, because some systems look for a program in the working directory first.
  const options = { cwd: dirname(process.execPath), env, timeout: DEADLINE, maxBuffer: 2 ** 25 };
  async function git(...args: string[]): Promise<string[]> {
    const { stdout } = await promisify(execFile)('git', ['-C', cwd, '-c', 'core.fsmonitor=', ...args], options);
    return stdout.split('\0').filter(Boolean);
  }

  try {
    const filters = (await git('config', '--list', '--name-only', '-z')).filter((key) => key.startsWith('filter.'));
    // Such a name cannot be given to `-c`, and so cannot be switched off.
    if (filters.some((key) => /[^\w. -]/.test(key))) return [];
    const off = filters.flatMap((key) => ['-c', `${key}=`]);
    const changed = await git(
      ...off,
      'status',
      '--porcelain',
      '-z',
      '-uall',
      '--no-renames',
      '--ignore-submodules=all',
    );
    const work = changed.map((line) => line.slice(3)).filter(isWork);
    return work.length > 0
      ? work
      : (await git('diff-tree', '-r', '-z', '--name-only', '--no-commit-id', 'HEAD', '--')).filter(isWork);
  } catch {
    return [];
  }
}

/** Agents' own definitions and other tools' settings are not what the user is working on. */
const isWork = (file: string): boolean => !file.startsWith('.');
