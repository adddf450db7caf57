import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

/** A downloaded archive has the files but no history. */
export const isRepository = existsSync('.git');

/** The entries that a git command prints when it is given -z. */
export const gitEntries = (...args: string[]): string[] =>
  execFileSync('git', args, { encoding: 'utf8', maxBuffer: Infinity }).split('\0').filter(Boolean);
