/**
 * A run as a Temporal workflow. The rules are the run machine's; this only applies facts to it and schedules what it
 * asks for. Each fact also goes into the history, as a memo, so that a client can replay a run with no worker's help.
 */
import {
  ActivityFailure,
  ApplicationFailure,
  allHandlersFinished,
  CancellationScope,
  condition,
  defineQuery,
  defineSignal,
  defineUpdate,
  getExternalWorkflowHandle,
  isCancellation,
  scheduleActivity,
  setHandler,
  sleep,
  TimeoutFailure,
  upsertMemo,
  workflowInfo,
} from '@temporalio/workflow';
import type { Answer, Fact, Progress } from '../../../machines/facts.ts';
import { isOvertaken, lostRace, refusalOf } from '../../../machines/offers.ts';
import { apply, isUnwanted, type RunState, statusOf, stepsToStart, unborn } from '../../../machines/state.ts';
import { notStarted } from '../../../machines/work.ts';
import { type AnswerArguments, type Memo, names, type StepOrder, type StepReport } from './protocol.ts';

/** A worker that dies again and again on an idempotent step is not given it for ever. */
const mostUnaskedAttempts = 3;

const refusal = (message: string) => ApplicationFailure.nonRetryable(message, 'refused');

export async function routeslipRun(proposed: Fact): Promise<void> {
  // Every fact is stamped by the server's clock, which is what `Date.now()` gives in a workflow.
  let state = apply(unborn, { ...proposed, at: +workflowInfo().startTime }) as RunState;
  let count = 1;
  let interrupted = false;
  const running = new Map<number, CancellationScope>();

  function record(fact: Fact): void {
    const next = apply(state, fact);
    if (!next) throw refusal(refusalOf(state, fact as Answer));
    state = next;
    upsertMemo({ fact, count: ++count, status: statusOf(state) } satisfies Partial<Memo>);
  }

  function advance(): void {
    for (let [step] = stepsToStart(state); step; [step] = stepsToStart(state)) {
      record({ type: 'step.started', step, at: Date.now() });
      if (interrupted) record({ type: 'step.finished', step, result: notStarted, at: Date.now() });
      else launch(step);
    }
    for (const [step, scope] of running) if (interrupted || isUnwanted(state, step)) scope.cancel();
    if (running.size === 0) interrupted = false;
  }

  function launch(step: number): void {
    const scope = new CancellationScope();
    running.set(step, scope);
    void scope
      .run(() => attempt(state, step, count))
      .then((progress) => {
        running.delete(step);
        record({ ...progress, at: Date.now() });
        advance();
      });
  }

  setHandler(
    defineUpdate<void, AnswerArguments>(names.answer),
    (answer) => {
      record({ ...answer, at: Date.now() });
      advance();
    },
    {
      validator(answer, age) {
        const at = Date.now();
        if (isOvertaken(state, age, at)) throw refusal(lostRace(state.context.proposal.id));
        if (!apply(state, { ...answer, at })) throw refusal(refusalOf(state, answer));
      },
    },
  );
  setHandler(defineSignal(names.interrupt), () => {
    interrupted = true;
    advance();
  });
  setHandler(defineSignal(names.ping), () => {});
  setHandler(defineQuery(names.attended), () => true);

  advance();
  // Most requests that fit nothing are never answered.
  if (statusOf(state) === 'no-match' && !(await condition(() => count > 1, '7 days'))) return;
  await condition(() => state.status === 'done' && allHandlersFinished());
}

async function attempt({ context }: RunState, step: number, facts: number): Promise<Progress> {
  const { agent = '', attempts = 0 } = context.steps[step - 1] ?? {};
  const mayRepeat = attempts < mostUnaskedAttempts;
  const order: StepOrder = { run: context.proposal.id, step, agent, facts };
  try {
    const report = await scheduleActivity<StepReport>(names.step, [order], {
      taskQueue: names.queueOf(agent),
      // Temporal would repeat a killed step. Whether one may be repeated is for the machine to say.
      retry: { maximumAttempts: 1 },
      scheduleToStartTimeout: '15 seconds',
      heartbeatTimeout: '20 seconds',
      // Each runner has a deadline of its own.
      startToCloseTimeout: '30 days',
      cancellationType: 'WAIT_CANCELLATION_COMPLETED',
    });
    if ('result' in report) return { type: 'step.finished', step, result: report.result };
    return { type: 'step.interrupted', step, idempotent: mayRepeat && report.idempotent, metadata: report.metadata };
  } catch (error) {
    if (isCancellation(error)) return { type: 'step.finished', step, result: notStarted };
    const cause = error instanceof ActivityFailure ? error.cause : error;
    if (cause instanceof TimeoutFailure && cause.timeoutType === 'SCHEDULE_TO_START') {
      const message = `No worker serves ${agent}. Start "routeslip worker" on a machine that has it, then retry.`;
      return { type: 'step.finished', step, result: { attempts: 0, error: { kind: 'unavailable', message } } };
    }
    const idempotent = mayRepeat && cause instanceof TimeoutFailure && cause.lastHeartbeatDetails === true;
    return { type: 'step.interrupted', step, idempotent };
  }
}

/** Holds one part of a long text in its input. It stays open while its run does, so that Temporal keeps it as long. */
export async function routeslipText(run: string): Promise<void> {
  for (;;) {
    await sleep('1 day');
    try {
      await getExternalWorkflowHandle(names.workflowOf(run)).signal(names.ping);
    } catch {
      return;
    }
  }
}
