import { limits } from '../../support/limits.ts';
import type { Env } from '../../support/paths.ts';
import { type Call, type FailureDetails, overLimit, StepFailure } from '../runner.ts';
import { type Exit, startProcess, within } from './start.ts';

export interface ProcessOptions {
  input?: string;
  /** Laid over the call's environment. */
  env?: Env;
  /** Called with text as it comes, in pieces that need not be whole lines. These must not throw. */
  onStdout?(text: string): void;
  onStderr?(text: string): void;
}

export interface Finished extends Exit {
  stdout: Buffer;
  /** The tail only. */
  stderr: string;
}

/** Runs a program to its end, whatever its exit code. Nothing that it started outlives the promise. */
export async function runProcess(command: readonly string[], call: Call, options: ProcessOptions): Promise<Finished> {
  const { child, exited, stderrTail, end } = await startProcess(command, call, options.env);
  const chunks: Buffer[] = [];
  const decoder = new TextDecoder();
  const sizes = { stdout: 0, stderr: 0 };
  let flooded = false;

  function admit(stream: keyof typeof sizes, size: number): boolean {
    sizes[stream] += size;
    if (sizes[stream] <= limits.outputBytes) return true;
    flooded = true;
    child[stream].destroy();
    void end();
    return false;
  }

  child.stdout.on('data', (chunk: Buffer) => {
    if (!admit('stdout', chunk.length)) return;
    chunks.push(chunk);
    options.onStdout?.(decoder.decode(chunk, { stream: true }));
  });
  child.stderr.on('data', (text: string) => admit('stderr', text.length) && options.onStderr?.(text));
  const drained = new Promise((resolve) => child.stdout.once('close', resolve));
  child.stdin.end(options.input);

  const exit = await exited;
  const stopped = call.signal.aborted;
  // A filter such as `tee` may still be passing on the program's last words.
  await within(250, drained);
  await end();
  if (flooded) throw overLimit(command[0] ?? '');
  const finished = { ...exit, stdout: Buffer.concat(chunks.splice(0)), stderr: stderrTail() };
  if (stopped) throw exitFailure(command, finished, { output: finished.stdout.toString() });
  return finished;
}

/** The failure of a program that ended badly. Its message ends with the tail of its stderr. */
export function exitFailure(
  command: readonly string[],
  { code, signal, stderr }: Omit<Finished, 'stdout'>,
  details?: FailureDetails,
): StepFailure {
  const ending = signal ? `was killed by ${signal}` : `exited with code ${code}`;
  return new StepFailure('exit', `${command[0]} ${ending}${stderr ? `: ${stderr}` : '.'}`, details);
}
