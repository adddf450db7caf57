import { type ChildProcessWithoutNullStreams, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { messageOf } from '../../support/errors.ts';
import type { Env } from '../../support/paths.ts';
import { depthOf } from '../depth.ts';
import { keptLength, tailOf } from '../excerpt.ts';
import { type ProcessRecord, recordProcess } from '../leftovers.ts';
import { type Call, unavailable } from '../runner.ts';
import { behindShim, findProgram } from './find-program.ts';
import { endGroups, signalGroup } from './groups.ts';

const windows = process.platform === 'win32';

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
}

export interface Started {
  child: ChildProcessWithoutNullStreams;
  /** Resolves when the program itself has gone. What it started may still run, and hold its pipes. */
  exited: Promise<Exit>;
  /** The last of what it has written to stderr. */
  stderrTail(): string;
  /** Ends the program and all that it started: TERM, then KILL. Must be awaited however the step ends. */
  end(): Promise<void>;
}

const running = new Set<number>();
function killRunning() {
  for (const group of running) signalGroup(group, 'SIGKILL');
}

/**
 * Starts a program, with no shell, in the step's directory and a process group of its own. It is ended when the call's
 * signal aborts. `extra` is laid over the call's environment. Throws `unavailable` if it cannot start.
 */
export async function startProcess(command: readonly string[], call: Call, extra: Env = {}): Promise<Started> {
  call.signal.throwIfAborted();
  const [program = '', ...args] = command;
  const { cwd } = call.handoff;
  let record: ProcessRecord | undefined;
  try {
    record = recordProcess(call.folder);
    const env = {
      ...call.env,
      ...extra,
      PWD: cwd,
      ROUTESLIP_DEPTH: String(depthOf(call.env) + 1),
      // Outer marks stay, so that an outer run can still find what a nested one started.
      ROUTESLIP_MARKS: `${call.env.ROUTESLIP_MARKS ?? ''} ${record.mark}`.trim(),
    };
    const [file = program, ...first] = (windows && behindShim(findProgram(program, { env, cwd }))) || [];
    const child = spawn(file, [...first, ...args], { cwd, env, detached: !windows, windowsHide: true });
    if (child.pid === undefined) throw (await once(child, 'error'))[0];
    return watch(child, child.pid, record, call);
  } catch (error) {
    record?.remove();
    const cause = existsSync(cwd) ? messageOf(error) : `the directory ${cwd} is gone`;
    throw unavailable(`${program} could not start: ${cause}`);
  }
}

function watch(child: Started['child'], pid: number, record: ProcessRecord, call: Call): Started {
  const { signal } = call;
  const birth = { pid, at: performance.now() };
  record.started(pid);
  if (running.size === 0) process.once('exit', killRunning);
  running.add(pid);

  let tail = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    tail = (tail + text).slice(-keptLength);
  });
  // A program is free not to read its input.
  child.stdin.on('error', () => {});
  const exited = new Promise<Exit>((resolve) => child.once('exit', (code, signal) => resolve({ code, signal })));
  const closed = new Promise((resolve) => child.once('close', resolve));

  async function stop() {
    signal.removeEventListener('abort', end);
    if (!windows) await endGroups([pid], [record.mark], birth);
    else if (child.exitCode === null) await endTree(pid);
    // What is still in the pipes is read. Only a process that escaped both group and mark could hold them longer.
    await within(500, closed);
    for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
    running.delete(pid);
    if (running.size === 0) process.off('exit', killRunning);
    record.remove();
  }

  let ending: Promise<void> | undefined;
  function end() {
    // A record that cannot be removed is harmless: it matches no process.
    ending ??= stop().catch(() => {});
    return ending;
  }

  signal.addEventListener('abort', end);
  return { child, exited, stderrTail: () => tailOf(tail, call), end };
}

const endTree = (pid: number) =>
  new Promise((resolve) => execFile('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true }, resolve));

/** Waits for `event`, but no longer than this. Input that is ready by then is still handled first. */
export function within(milliseconds: number, event: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => setImmediate(resolve), milliseconds);
    void event.then(() => {
      clearTimeout(timer);
      resolve();
    });
  });
}
