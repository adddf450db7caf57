/** What the benchmarks share: scratch folders, cleared environments, whole-process timing and tables. */
import { execFileSync, spawnSync } from 'node:child_process';
import { cleanEnv, scratch, writeFiles } from '../test/support/sandbox.ts';

export { bin, repository } from '../test/support/sandbox.ts';

export interface Sandbox {
  cwd: string;
  env: Record<string, string>;
}

/** A new folder with these files, removed at exit. */
export const folderWith = (files: Record<string, unknown>): string => writeFiles(scratch(), files);

/** A project folder, with a cleared environment and an empty HOME. */
export const sandbox = (files: Record<string, unknown> = {}): Sandbox => ({ cwd: folderWith(files), env: cleanEnv() });

export const node = (args: string[], place: Sandbox, input?: string): string =>
  execFileSync(process.execPath, args, { ...place, input, encoding: 'utf8', maxBuffer: 2 ** 29, stdio: 'pipe' });

export const median = (values: number[]): number => values.toSorted((one, other) => one - other)[values.length >> 1]!;

export function elapsed(action: () => unknown): number {
  const start = performance.now();
  action();
  return performance.now() - start;
}

const reportPeak = `process.on('exit', () => require('fs').writeSync(3, String(process.resourceUsage().maxRSS)))`;

/** Measured in a run of its own, so that the probe is no part of any time. */
export function peakMegabytes(args: string[], place: Sandbox, input?: string): number {
  const probe = `${folderWith({ 'peak.cjs': reportPeak })}/peak.cjs`;
  const { output } = spawnSync(process.execPath, ['-r', probe, ...args], {
    ...place,
    input,
    stdio: ['pipe', 'ignore', 'ignore', 'pipe'],
  });
  return Number(output[3]) / 1024;
}

type Command = [args: string[], place: Sandbox, input?: string];

/** Median wall time of each command, after two runs to warm its caches. They take turns, so all meet the same noise. */
export function wholeProcess(commands: Record<string, Command>, rounds = 15) {
  const entries = Object.entries(commands);
  const times = Array.from({ length: rounds + 2 }, () => entries.map(([, command]) => elapsed(() => node(...command))));
  return entries.map(([name, command], at) => ({
    name,
    milliseconds: median(times.slice(2).map((round) => round[at]!)),
    megabytes: peakMegabytes(...command),
  }));
}

export function printTable(head: string[], rows: string[][]): void {
  const lines = [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  console.log(`${lines.join('\n')}\n`);
}
