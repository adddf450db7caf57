import type { AgentCall, AgentFunction } from '../../registry/runner-schema.ts';
import { packetOf } from '../packet.ts';
import { type Call, type Runner, StepFailure, unavailable } from '../runner.ts';

/**
 * Makes the packet and the signal only for a function that reads them. They are own properties, so that `{ ...call }`
 * keeps them, with shared getters, because getters in an object literal cost several microseconds.
 */
class LazyCall implements AgentCall {
  declare readonly packet: string;
  declare readonly signal: AbortSignal;
  readonly task;
  readonly request;
  readonly outputs;
  readonly cwd;
  readonly onOutput;
  readonly #call: Call;
  #packet: string | undefined;

  static readonly #packetProperty = {
    enumerable: true,
    get(this: LazyCall) {
      this.#packet ??= packetOf(this.#call.handoff, this.#call.folder, 'function');
      return this.#packet;
    },
  };

  static readonly #signalProperty = {
    enumerable: true,
    get(this: LazyCall) {
      return this.#call.signal;
    },
  };

  constructor(call: Call) {
    this.#call = call;
    this.task = call.handoff.task;
    this.request = call.handoff.request;
    this.outputs = call.handoff.outputs;
    this.cwd = call.handoff.cwd;
    this.onOutput = call.onOutput;
    Object.defineProperty(this, 'packet', LazyCall.#packetProperty);
    Object.defineProperty(this, 'signal', LazyCall.#signalProperty);
  }
}

export const runFunction: Runner<AgentFunction> = async (run, call) => {
  const output: unknown = await run(new LazyCall(call));
  if (output === null) throw unavailable('the function declined');
  if (typeof output === 'string' || output === undefined) return { output: output ?? '' };
  throw new StepFailure('error', `The function must return a string, but returned a value of type ${typeof output}.`);
};
