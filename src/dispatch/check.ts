import { Attempt } from './attempt.ts';
import { tailOf } from './excerpt.ts';
import { exitFailure, runProcess } from './process/run.ts';
import { type Call, StepFailure } from './runner.ts';

/**
 * Runs an agent's `check`, with the step's output on stdin. Resolves with its complaint, or with nothing if it passes.
 * Throws when it gave no verdict, which the agent could do nothing about.
 */
export async function complaintOf(
  check: string[],
  output: string,
  call: Call,
  seconds = 1800,
): Promise<string | undefined> {
  const name = `The check \`${check.join(' ')}\``;
  const attempt = new Attempt(call, name, seconds);
  try {
    const options = { input: output, onStdout: call.onOutput, onStderr: call.onOutput };
    const finished = await attempt.watch(() => runProcess(check, attempt, options));
    if (finished.code === 0) return undefined;
    // Test runners report on either stream.
    const said = [tailOf(finished.stdout.toString(), call, 6000), finished.stderr].filter(Boolean).join('\n');
    return exitFailure([name], { ...finished, stderr: said }).message;
  } catch (error) {
    const { kind, message } = StepFailure.from(error);
    throw new StepFailure(kind === 'cancelled' ? kind : 'check', message);
  }
}
