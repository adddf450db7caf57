/**
 * What lets one process clean up after another. Each child has a record in its run's folder, named after a random mark
 * that the child carries in its environment. The record is made before the child is, so no instant is left uncovered.
 */
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { nanoid } from 'nanoid';
import { makePrivateFolder } from '../support/files.ts';
import { processStamp } from '../support/process-stamp.ts';
import { endGroups } from './process/groups.ts';

const recordsOf = (folder: string) => join(folder, 'processes');
const markPattern = /^step-[\w-]{21}$/;

export interface ProcessRecord {
  mark: string;
  /** Adds the child's id and start time, which find it even if it clears its environment. */
  started(pid: number): void;
  remove(): void;
}

export function recordProcess(folder: string): ProcessRecord {
  const mark = `step-${nanoid()}`;
  const file = join(recordsOf(folder), mark);
  makePrivateFolder(recordsOf(folder));
  writeFileSync(file, '', { mode: 0o600 });
  return {
    mark,
    started(pid) {
      try {
        writeFileSync(file, `${pid}\n${processStamp(pid)}`, { flag: 'a' });
      } catch {
        // The disk is full. The child is already at work, and its mark still finds it.
      }
    },
    remove: () => rmSync(file, { force: true }),
  };
}

/** Ends all that a dead owner left running for the run whose private folder this is. */
export async function endLeftovers(folder: string): Promise<void> {
  const records = recordsOf(folder);
  const marks = existsSync(records) ? readdirSync(records).filter((name) => markPattern.test(name)) : [];
  if (marks.length === 0) return;
  const leaders = marks.flatMap((mark) => {
    const [pid, stamp] = readFileSync(join(records, mark), 'utf8').split('\n');
    return stamp && processStamp(Number(pid)) === stamp ? [Number(pid)] : [];
  });
  // Windows ends a process's children along with it.
  if (process.platform !== 'win32') await endGroups(leaders, marks);
  for (const mark of marks) rmSync(join(records, mark), { force: true });
}
