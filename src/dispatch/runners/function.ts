import type { AgentFunction } from '../../registry/runner-schema.ts';
import { packetOf } from '../packet.ts';
import { type Runner, StepFailure, unavailable } from '../runner.ts';

/** The packet and the signal are made only for a function that reads them. */
export const runFunction: Runner<AgentFunction> = async (run, call) => {
  const { handoff } = call;
  let packet: string | undefined;
  const output: unknown = await run({
    task: handoff.task,
    request: handoff.request,
    outputs: handoff.outputs,
    cwd: handoff.cwd,
    onOutput: call.onOutput,
    get packet() {
      packet ??= packetOf(handoff, call.folder, 'function');
      return packet;
    },
    get signal() {
      return call.signal;
    },
  });
  if (output === null) throw unavailable('the function declined');
  if (typeof output === 'string' || output === undefined) return { output: output ?? '' };
  throw new StepFailure('error', `The function must return a string, but returned a value of type ${typeof output}.`);
};
