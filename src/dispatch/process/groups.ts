/** Finds and ends process groups, signalling only those that are provably ours. */
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

/** How long a process has between TERM and KILL, and again after KILL before it is given up as unkillable. */
const graceMilliseconds = 2000;
/** Process ids cannot come full circle in this time. After a longer step, reading every process is a small cost. */
const youngMilliseconds = 250;

/** The process from which all that is sought descends, and the `performance.now()` at which it was started. */
interface Birth {
  pid: number;
  at: number;
}

/**
 * Ends the `known` groups and the group of every process whose environment holds one of `marks`. A marked process
 * descends from a child that began its own session, and so does all of its group.
 */
export async function endGroups(known: number[], marks: string[], birth?: Birth): Promise<void> {
  const killAt = Date.now() + graceMilliseconds;
  const asked = new Set<number>();
  // A group that was once seen empty is forgotten, because its number may then go to someone else.
  let groups = liveGroups(known, marks, birth);
  for (let pause = 2; groups.length > 0 && Date.now() < killAt + graceMilliseconds; pause = Math.min(pause * 2, 100)) {
    for (const group of groups) {
      if (Date.now() >= killAt) signalGroup(group, 'SIGKILL');
      else if (!asked.has(group)) signalGroup(group, 'SIGTERM');
      asked.add(group);
    }
    await sleep(pause);
    groups = liveGroups(groups, marks, birth);
  }
}

/** Says whether the group was there to be signalled. */
export function signalGroup(group: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-group, signal);
  } catch {
    return false;
  }
}

function liveGroups(known: number[], marks: string[], birth?: Birth): number[] {
  const present = known.filter((group) => signalGroup(group, 0));
  const isMarked = (environment: string) => marks.some((mark) => environment.includes(mark));
  let rows: Row[];
  try {
    rows =
      process.platform === 'linux'
        ? rowsFromProc(pidsSince(birth), isMarked, present.length > 0)
        : rowsFromPs(isMarked);
  } catch {
    return present;
  }
  const own = rows.find(({ pid }) => pid === process.pid)?.group;
  const ours = rows.filter(({ group, marked, state }) => !state.startsWith('Z') && (marked || present.includes(group)));
  return [...new Set(ours.map(({ group }) => group))].filter((group) => group > 1 && group !== own);
}

interface Row {
  pid: number;
  group: number;
  state: string;
  marked: boolean;
}

/** Linux gives out ids in rising order until they wrap, so a young process's descendants have higher ones. */
function pidsSince(birth?: Birth): number[] {
  const pids = readdirSync('/proc').map(Number).filter(Number.isInteger);
  const newest = Number(readProc('loadavg').split(' ')[4]);
  const inOrder = birth && newest >= birth.pid && performance.now() - birth.at < youngMilliseconds;
  return inOrder ? pids.filter((pid) => pid >= birth.pid) : pids;
}

function rowsFromProc(pids: number[], isMarked: (environment: string) => boolean, unmarkedToo: boolean): Row[] {
  return pids.flatMap((pid) => {
    const marked = isMarked(readProc(`${pid}/environ`));
    const stat = marked || unmarkedToo ? readProc(`${pid}/stat`) : '';
    const [state, , group] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return state ? [{ pid, group: Number(group), state, marked }] : [];
  });
}

/** Empty for a process that has gone or is another user's. */
function readProc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}

function rowsFromPs(isMarked: (environment: string) => boolean): Row[] {
  const withEnvironment = process.platform === 'darwin' ? '-E' : '-e';
  const columns = ['pid=', 'pgid=', 'stat=', 'command='].flatMap((column) => ['-o', column]);
  const table = execFileSync('/bin/ps', ['-axww', withEnvironment, ...columns], {
    encoding: 'utf8',
    maxBuffer: 2 ** 27,
  });
  return table.split('\n').flatMap((line) => {
    const [pid, group, state] = line.trim().split(/\s+/, 3);
    return state ? [{ pid: Number(pid), group: Number(group), state, marked: isMarked(line) }] : [];
  });
}
