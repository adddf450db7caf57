/** Staying with a run: waiting for its steps, and passing on what a person says about it. */
import type { AnswerName, AnswerOptions, Run } from '../../../machines/values.ts';
import type { Coordinator } from '../../runs/api.ts';
import { RouteslipError } from '../../support/errors.ts';
import { oneLine } from '../../support/text.ts';

export interface Watch {
  /** Ends the waiting, not the run. */
  signal?: AbortSignal;
  /** How long to wait. Default: for as long as it takes. */
  seconds?: number;
  /** Called as each step starts, and every second, which keeps a client's timeout from running out. */
  onProgress?(message: string): void;
}

/** Gives the run once it ends or asks, or as it stands when the waiting is over. */
export async function follow(coordinator: Coordinator, run: Run, watch: Watch): Promise<Run> {
  const { signal, seconds, onProgress } = watch;
  if (run.status !== 'running' || run.orphaned || seconds === 0 || signal?.aborted) return run;
  let message = progressOf(run);
  const report = () => onProgress?.(message);
  const stopListening = coordinator.on((event, view) => {
    if (event.run !== run.id || event.type !== 'step.started') return;
    message = progressOf(view());
    report();
  });
  let giveUp = () => {};
  const givenUp = new Promise<void>((resolve) => {
    giveUp = () => resolve();
  });
  signal?.addEventListener('abort', giveUp);
  const heartbeat = setInterval(report, 1000);
  const deadline = seconds === undefined ? undefined : setTimeout(giveUp, seconds * 1000);
  try {
    report();
    return (await Promise.race([coordinator.settled(run.id), givenUp])) ?? (await coordinator.get(run.id));
  } finally {
    stopListening();
    signal?.removeEventListener('abort', giveUp);
    clearInterval(heartbeat);
    clearTimeout(deadline);
  }
}

function progressOf({ id, steps }: Run): string {
  const running = steps.flatMap(({ agent, status }, at) =>
    status === 'running' ? [`step ${at + 1} of ${steps.length}, ${oneLine(agent, 80)}`] : [],
  );
  return `Run ${id}: ${running.join('; ') || 'queued'}`;
}

/**
 * Gives a person's answer to the revision that they saw. If the run has moved on meanwhile, the answer is dropped and
 * the run comes back as it now is, to be shown afresh.
 */
export async function answerShown(
  coordinator: Coordinator,
  { id, revision, status }: Pick<Run, 'id' | 'revision' | 'status'>,
  answer: AnswerName,
  options?: AnswerOptions,
): Promise<Run> {
  try {
    return await coordinator.answer(id, answer, { ...options, revision, wait: false });
  } catch (error) {
    if (!(error instanceof RouteslipError)) throw error;
    const now = await coordinator.get(id);
    if (now.revision !== revision || now.status !== status) return now;
    throw new RouteslipError(error.code, `Run ${id} still waits. ${error.message}`, { cause: error });
  }
}
