/** Tries an agent's runners, cheapest first, until one answers or it is no longer safe to go on. */
import { setTimeout as sleep } from 'node:timers/promises';
import { limits } from '../support/limits.ts';
import { Attempt } from './attempt.ts';
import { noRunner, obstacleTo, type Rung } from './ladder.ts';
import type { Ledger } from './ledger.ts';
import { type Call, cancelled, overLimit, type Reply, StepFailure } from './runner.ts';

/** A service that asks for a longer wait than this, or for more waits, is left for the next runner. */
const patience = { seconds: 30, waits: 2 };

/** Resolves with the reply and the rung that gave it, or throws a StepFailure. All that happens goes in the ledger. */
export async function cascade(ladder: readonly Rung[], call: Call, ledger: Ledger): Promise<[Reply, Rung]> {
  const { agent, handoff } = call;
  const site = { env: call.env, cwd: handoff.cwd };
  const firstEntry = ledger.tried.length;
  let failed: StepFailure | undefined;
  for (const rung of ladder) {
    const obstacle = obstacleTo(rung, handoff.task, site);
    if (obstacle) {
      ledger.passedOver(rung, obstacle);
      continue;
    }
    ledger.requireBudget(rung, failed);
    try {
      const reply = await patiently(rung, call);
      ledger.answered(rung, reply);
      return [reply, rung];
    } catch (error) {
      const failure = StepFailure.from(error);
      ledger.failed(rung, failure);
      if (failure.kind === 'cancelled') throw failure;
      // A runner that started may have done part of the work, which only an idempotent agent may repeat.
      if (!failure.details.untouched && !agent.idempotent) throw failure;
      if (!failure.details.untouched || (!failed && failure.kind !== 'unavailable')) failed = failure;
    }
  }
  throw failed ?? new StepFailure('unavailable', noRunner(agent.name, ledger.tried.slice(firstEntry)));
}

/** One runner, asked again after each Retry-After that is worth the wait. */
async function patiently({ kind, settings, spec, source }: Rung, call: Call): Promise<Reply> {
  for (let waits = 0; ; waits++) {
    const attempt = new Attempt(call, call.agent.name, spec.timeout ?? kind.seconds);
    try {
      const reply = await attempt.watch(() => kind.run(settings, attempt), source === 'function');
      if (Buffer.byteLength(reply.output) > limits.outputBytes) throw overLimit(call.agent.name);
      return reply;
    } catch (error) {
      const { untouched, retryAfter } = StepFailure.from(error).details;
      if (!untouched || retryAfter === undefined || retryAfter > patience.seconds || waits === patience.waits)
        throw error;
      call.onOutput(`${source} is busy. Trying again in ${Math.ceil(retryAfter)} s.\n`);
      // Timers may fire a moment early.
      await sleep(retryAfter * 1000 + 20, undefined, { signal: call.signal }).catch(() => {
        throw cancelled({ untouched });
      });
    }
  }
}
