/**
 * Rebuilding the index behind the prompt's back. A claim file beside the index lets one process do it. A rebuild that
 * fails leaves its claim, which holds off the next until agents.yaml changes or the claim is old.
 */
import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { stampOf } from '../../registry/fingerprint.ts';
import type { Place } from '../../registry/place.ts';
import { indexPath } from '../../routing/catalog.ts';
import { makePrivateFolder, writeAtomically } from '../../support/files.ts';
import { packaged } from '../../support/paths.ts';

const CLAIM_LASTS = 2 * 60 * 1000;

const claimOf = (place: Place): string => `${indexPath(place)}.claim`;

export const releaseClaim = (place: Place): void => rmSync(claimOf(place), { force: true });

function create(file: string, content: string): boolean {
  try {
    writeFileSync(file, content, { flag: 'wx', mode: 0o600 });
    return true;
  } catch {
    return false;
  }
}

function claim(place: Place): boolean {
  const file = claimOf(place);
  const stamp = String(stampOf(place.agentsFile));
  makePrivateFolder(dirname(file));
  try {
    return create(file, stamp) || replaceIfLapsed(file, stamp);
  } catch (error) {
    // The claim can go at any moment, when its rebuild ends. Then there is nothing left to do.
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return false;
    throw error;
  }
}

function replaceIfLapsed(file: string, stamp: string): boolean {
  const { mtimeMs } = statSync(file);
  // A claim is empty for an instant while it is being made.
  const isForThisFile = ['', stamp].includes(readFileSync(file, 'latin1'));
  if (isForThisFile && Math.abs(Date.now() - mtimeMs) < CLAIM_LASTS) return false;
  // Of those who find one claim lapsed, only the first to make this file may replace it.
  const turn = `${file}.${mtimeMs}`;
  if (!create(turn, '')) return false;
  try {
    const isUnchanged = statSync(file).mtimeMs === mtimeMs;
    if (isUnchanged) writeAtomically(file, stamp);
    return isUnchanged;
  } finally {
    rmSync(turn);
  }
}

/**
 * Starts the detached rebuild unless one is under way, has just failed, or has replaced the index since it had the
 * stamp `seen`. Waits for it up to `wait` milliseconds.
 */
export async function startRebuild(place: Place, seen: number, wait: number): Promise<void> {
  if (!claim(place)) return;
  if (stampOf(indexPath(place)) !== seen) return releaseClaim(place);
  const { spawn } = await import('node:child_process');
  const agents = place.packaged ? [] : [place.agentsFile];
  const child = spawn(process.execPath, [packaged('dist/cli/rebuild.cjs'), ...agents], {
    cwd: place.cwd,
    env: { ...place.env, ROUTESLIP_HOME: place.state },
    detached: true,
    stdio: 'ignore',
    windowsHide: true,
  });
  child.on('error', () => {}).unref();
  if (wait === 0) return;
  await new Promise<void>((done) => {
    const timer = setTimeout(done, wait);
    child.on('close', () => done(clearTimeout(timer)));
  });
}
