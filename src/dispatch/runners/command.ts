import { isUtf8 } from 'node:buffer';
import { join } from 'node:path';
import { writeAtomically } from '../../support/files.ts';
import { limits } from '../../support/limits.ts';
import { outputsFolder, packetOf } from '../packet.ts';
import { exitFailure, runProcess } from '../process/run.ts';
import { type Call, type Reply, type Runner, unavailable } from '../runner.ts';

/** EX_UNAVAILABLE of sysexits.h: the program did nothing, and leaves the step to the next runner. */
const declines = 69;

/** Packet on stdin, result on stdout. Exit 0 is success even in silence, as for `touch`. */
export const runCommand: Runner<string[]> = (command, call) =>
  askCommand(command, packetOf(call.handoff, call.folder), call);

export async function askCommand(command: string[], input: string, call: Call): Promise<Reply> {
  const finished = await runProcess(command, call, { input, onStdout: call.onOutput, onStderr: call.onOutput });
  const output = finished.stdout.toString();
  if (finished.code === declines) throw unavailable(`${command[0]} declined: ${finished.stderr || 'no reason given'}`);
  if (finished.code !== 0) throw exitFailure(command, finished, { output });
  if (isUtf8(finished.stdout)) return { output };
  const notice = keepBytes(finished.stdout, call);
  // Each replaced byte takes three, which can carry the text past a limit that the program kept to.
  return { output: Buffer.byteLength(output) > limits.outputBytes ? notice : output, metadata: { notice } };
}

function keepBytes(bytes: Buffer, { folder, handoff, onOutput }: Call): string {
  const file = join(outputsFolder(folder), `step-${handoff.step}.bin`);
  writeAtomically(file, bytes);
  const notice = `The output is binary, or not UTF-8, so some of it was replaced. The exact bytes are in ${file}`;
  onOutput(`\n${notice}\n`);
  return notice;
}
