import type { Handoff, StepResult } from '../../machines/work.ts';
import type { Agent } from '../registry/schema.ts';
import { messageOf } from '../support/errors.ts';
import { limits } from '../support/limits.ts';
import type { Env } from '../support/paths.ts';
import { Attempt } from './attempt.ts';
import { tooDeep } from './depth.ts';
import { overLimit, StepFailure } from './runner.ts';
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
  const { signal, env, folder, onOutput } = io;
  const attempt = new Attempt({ agent, handoff, signal, env, folder, onOutput }, agent.name, spec.timeout ?? 1800);
  try {
    if (attempt.failure) throw attempt.failure;
    const { output, metadata } = await (typeof spec === 'function'
      ? attempt.race(runFunction(spec, attempt))
      : (await import('./runners/command.ts')).runCommand({ command: spec.command ?? [] }, attempt));
    if (Buffer.byteLength(output) > limits.outputBytes) throw overLimit(agent.name);
    return { output, metadata, source, cost: spec.cost ?? 0 };
  } catch (error) {
    const failure = attempt.failure ?? error;
    return {
      source,
      error: { kind: failure instanceof StepFailure ? failure.kind : 'error', message: messageOf(failure) },
    };
  } finally {
    attempt.clear();
  }
}
