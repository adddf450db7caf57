import type { Host } from '../../registry/schema.ts';
import type { Env } from '../../support/paths.ts';
import { keptLength, tailOf } from '../excerpt.ts';
import { exitFailure } from '../process/run.ts';
import { startProcess, within } from '../process/start.ts';
import type { Reply } from '../runner.ts';
import { titleOf } from './hosts.ts';
import type { Job } from './job.ts';
import { LineSplitter, parsedObject } from './json.ts';
import { Transcript } from './transcript.ts';

/** A CLI that takes a prompt on stdin and prints one JSON event a line. */
export interface HeadlessCli {
  launch(job: Job): { args: string[]; input: string; env?: Env };
  /** Takes any JSON. Throwing a StepFailure ends the program at once. */
  read(event: unknown, transcript: Transcript): void;
  /** Takes a line of stderr, and says whether it was a log record that no person needs to see. */
  readLog?(line: string, transcript: Transcript): boolean;
}

export const option = (name: string, value: string | number | undefined): string[] =>
  value === undefined ? [] : [name, String(value)];

export async function runHeadless(host: Host, cli: HeadlessCli, job: Job): Promise<Reply> {
  const { args, input, env } = cli.launch(job);
  const command = [job.spec.bin ?? host, ...args];
  const transcript = new Transcript(titleOf(host), job);
  const { child, exited, end } = await startProcess(command, job.call, env);
  let thrown: unknown;
  let stderr = '';

  /** Gives the function that passes on a last line with no line feed. */
  function follow(stream: NodeJS.ReadableStream, onLine: (line: string) => void): () => void {
    const splitter = new LineSplitter();
    function take(piece: string) {
      try {
        if (!thrown) splitter.push(piece).forEach(onLine);
      } catch (error) {
        thrown = error;
        void end();
      }
    }
    stream.setEncoding('utf8').on('data', take);
    return () => take('\n');
  }

  const flushes = [
    follow(child.stdout, (line) => cli.read(parsedObject(line), transcript)),
    follow(child.stderr, (line) => {
      if (!cli.readLog?.(line, transcript)) stderr += `${line}\n`;
      if (stderr.length > 2 * keptLength) stderr = stderr.slice(-keptLength);
    }),
  ];
  const drained = new Promise((resolve) => child.stdout.once('close', resolve));
  child.stdin.end(input);
  const exit = await exited;
  await within(250, drained);
  await end();
  for (const flush of flushes) flush();
  if (thrown) throw thrown;
  const crashed = exit.code !== 0 || job.call.signal.aborted;
  return transcript.verdict(
    crashed ? exitFailure(command, { ...exit, stderr: tailOf(stderr, job.call) }).message : undefined,
  );
}
