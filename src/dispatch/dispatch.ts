import type { Handoff, StepResult } from '../../machines/work.ts';
import type { Agent } from '../registry/schema.ts';
import { messageOf } from '../support/errors.ts';
import type { Env } from '../support/paths.ts';
import { Deadline } from './deadline.ts';
import { tooDeep } from './depth.ts';
import { type Reply, StepFailure } from './runner.ts';
import { runFunction } from './runners/function.ts';

export interface DispatchIo {
  signal: AbortSignal;
  env: Env;
  /** The run's private folder, made only if it is needed. */
  folder: string;
  onOutput(text: string): void;
}

/** Hands a step to its agent. Never rejects: a failure is in the result. */
export async function dispatch(agent: Agent, handoff: Handoff, io: DispatchIo): Promise<StepResult> {
  const [spec] = agent.run;
  const deep = tooDeep(io.env);
  if (deep) return { error: { kind: 'limit', message: deep } };
  if (!spec) return { error: { kind: 'unavailable', message: `${agent.name} has no \`run\`.` } };
  const source = typeof spec === 'function' ? 'function' : 'command';
  const deadline = new Deadline(agent.name, spec.timeout ?? 1800, io.signal);
  const call = {
    ...io,
    agent,
    handoff,
    get signal() {
      return deadline.signal;
    },
  };
  try {
    if (deadline.failure) throw deadline.failure;
    const reply =
      typeof spec === 'function'
        ? await new Promise<Reply>((resolve, reject) => {
            deadline.onEnd = reject;
            runFunction(spec, call).then(resolve, reject);
          })
        : await (await import('./runners/command.ts')).runCommand(spec, call);
    return { ...reply, source, cost: spec.cost ?? 0 };
  } catch (error) {
    const failure = deadline.failure ?? error;
    return {
      source,
      error: { kind: failure instanceof StepFailure ? failure.kind : 'error', message: messageOf(failure) },
    };
  } finally {
    deadline.clear();
  }
}
