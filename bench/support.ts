/** What the benchmarks share: scratch folders, cleared environments, whole-process timing and tables. */
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { readText } from '../src/support/files.ts';
import { cleanEnv, repository, scratch, writeFiles } from '../test/support/sandbox.ts';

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

/** The same place, in which each Node process records its peak memory as it ends. `megabytes` reads the last one's. */
export function probed({ cwd, env }: Sandbox): Sandbox & { megabytes(): number } {
  const PEAK_FILE = join(scratch(), 'peak');
  const NODE_OPTIONS = `--require ${JSON.stringify(join(repository, 'bench/peak.cjs'))}`;
  return { cwd, env: { ...env, PEAK_FILE, NODE_OPTIONS }, megabytes: () => Number(readText(PEAK_FILE)) / 1024 };
}

/** Measured in a run of its own, so that the probe is no part of any time. */
export function peakMegabytes(args: string[], place: Sandbox, input?: string): number {
  const watched = probed(place);
  node(args, watched, input);
  return watched.megabytes();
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
