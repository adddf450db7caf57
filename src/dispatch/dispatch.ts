import type { Handoff, StepResult } from '../../machines/work.ts';
import type { Agent } from '../registry/schema.ts';
import type { Env } from '../support/paths.ts';
import { cascade } from './cascade.ts';
import { tooDeep } from './depth.ts';
import { ladderOf } from './ladder.ts';
import { Ledger } from './ledger.ts';
import { type Call, cancelled, type Reply, StepFailure } from './runner.ts';
import { secretsOf, shortestSecret } from './secrets.ts';

export interface DispatchIo {
  signal: AbortSignal;
  env: Env;
  /** The run's private folder, made only if it is needed. */
  folder: string;
  onOutput(text: string): void;
}

/** Hands a step to its agent. Never rejects: a failure is in the result. No secret is in that, or in `onOutput`. */
export async function dispatch(agent: Agent, handoff: Handoff, io: DispatchIo): Promise<StepResult> {
  let held = '';
  let ended = false;
  const call: Call = { agent, handoff, env: io.env, folder: io.folder, signal: io.signal, onOutput };
  let secrets: ReturnType<typeof secretsOf> | undefined;

  function onOutput(text: string) {
    // A function may still be at work after its deadline.
    if (ended) return;
    secrets ??= secretsOf(call);
    const [shown, rest] = secrets.release(held + text);
    held = rest;
    if (shown) io.onOutput(shown);
  }

  const result = await checkedResultOf(call);
  ended = true;
  if (held) io.onOutput(held);
  return result;
}

/** Runs the cascade, then the agent's `check`, feeding each complaint back while `retries` last. */
async function checkedResultOf(first: Call): Promise<StepResult> {
  const { agent, handoff, env } = first;
  const ledger = new Ledger(handoff.budget);
  let reply: Partial<Reply> = {};
  let attempts = 1;
  try {
    const deep = tooDeep(env);
    if (deep) throw new StepFailure('limit', deep);
    if (first.signal.aborted) throw cancelled();
    let ladder = ladderOf(agent.run, { env, cwd: handoff.cwd });
    for (let call = first; ; attempts++) {
      const [answer, rung] = await cascade(ladder, call, ledger);
      reply = answer;
      const message =
        agent.check &&
        (await (await import('./check.ts')).complaintOf(agent.check, answer.output, call, rung.spec.timeout));
      if (!message) return resultOf(first, ledger, reply, attempts);
      if (attempts > agent.retries) throw new StepFailure('check', message);
      ledger.requireBudget(rung, { message });
      ladder = ladder.slice(ladder.indexOf(rung));
      call = { ...first, handoff: { ...handoff, budget: ledger.left, lastError: { kind: 'check', message } } };
    }
  } catch (error) {
    const failure = StepFailure.from(error);
    const { output = reply.output, metadata = reply.metadata } = failure.details;
    const stoppedFirst = failure.kind === 'budget' && !ledger.source;
    const result = resultOf(first, ledger, { output: output || undefined, metadata }, stoppedFirst ? 0 : attempts);
    return { ...result, error: { kind: failure.kind, message: secretsOf(first).hide(failure.message) } };
  }
}

function resultOf(call: Call, ledger: Ledger, { output, metadata }: Partial<Reply>, attempts: number): StepResult {
  const { tried, source, spent, unpriced } = ledger;
  const details = { ...metadata, tried, ...(unpriced && spent > 0 && { costIsPartial: true }) };
  const hasText = metadata || tried.some(({ reason }) => reason);
  const result: StepResult = {
    output: output && output.length >= shortestSecret ? secretsOf(call).hide(output) : output,
    source,
    cost: unpriced && spent === 0 ? undefined : spent,
    metadata: hasText ? secretsOf(call).hideIn(details) : details,
  };
  return attempts === 1 ? result : { ...result, attempts };
}
