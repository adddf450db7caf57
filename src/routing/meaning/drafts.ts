import { existsSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { makePrivateFolder } from '../../support/files.ts';

const abandonedAfterMilliseconds = 6 * 60 * 60 * 1000;

export const draftsFolder = (state: string): string => join(state, 'drafts');

export const removeAll = (path: string): void => rmSync(path, { recursive: true, force: true });

/** Has `fill` make a new folder, which takes the place of `folder` only if `fill` succeeds. */
export async function replaceFolder(folder: string, fill: (draft: string) => Promise<void>): Promise<void> {
  const drafts = draftsFolder(dirname(folder));
  makePrivateFolder(drafts);
  removeAbandoned(drafts);
  const draft = mkdtempSync(join(drafts, 'new-'));
  const old = `${draft}-old`;
  try {
    await fill(draft);
    if (existsSync(folder)) renameSync(folder, old);
    renameSync(draft, folder);
  } finally {
    removeAll(draft);
    removeAll(old);
  }
}

/** A process that was killed leaves its draft behind. */
function removeAbandoned(drafts: string): void {
  for (const name of readdirSync(drafts)) {
    const stats = statSync(join(drafts, name), { throwIfNoEntry: false });
    if (stats && Date.now() - stats.mtimeMs > abandonedAfterMilliseconds) removeAll(join(drafts, name));
  }
}
