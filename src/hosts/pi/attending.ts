/** Seeing a run through inside Pi. */
import type { AnswerName, AnswerOptions, Run } from '../../../machines/values.ts';
import { doubtOf, failureLines } from '../../cli/views/run.ts';
import type { Coordinator } from '../../runs/api.ts';
import { oneLine } from '../../support/text.ts';
import { answerShown, follow, type Watch } from '../tools/following.ts';
import { look, planText } from '../tools/texts.ts';
import type { Context } from './api.ts';

export interface Said extends AnswerOptions {
  answer: AnswerName;
}

export interface Attendant {
  coordinator: Coordinator;
  /** Waits for a running run. */
  wait(run: Run): Promise<Run>;
  /** Gives nothing to leave the run as it is. */
  ask(run: Run): Promise<Said | undefined>;
}

const stoppingSeconds = 10;

export async function attend(start: Run, { coordinator, wait, ask }: Attendant): Promise<Run> {
  let run = await wait(start);
  for (let said = await ask(run); said; said = await ask(run)) {
    const { answer, ...options } = said;
    run = await wait(await answerShown(coordinator, run, answer, options));
  }
  return run;
}

/** In Pi a signal is the person's Escape, so it cancels the steps, as Ctrl-C does at a terminal. */
export async function followUntilEscape(coordinator: Coordinator, start: Run, watch: Watch): Promise<Run> {
  const run = await follow(coordinator, start, watch);
  if (run.status !== 'running' || !watch.signal?.aborted) return run;
  coordinator.interrupt();
  return follow(coordinator, run, { seconds: stoppingSeconds });
}

export async function askApproval(
  run: Run,
  { hasUI, ui }: Context,
  { signal, otherwise = 'No rejects it.' }: { signal?: AbortSignal; otherwise?: string } = {},
): Promise<Said | undefined> {
  if (!hasUI || run.status !== 'awaiting-approval' || signal?.aborted) return undefined;
  const approved = await ui.confirm(`Approve run ${run.id}?`, `${planText(run)}\n\n${otherwise}`, { signal });
  return signal?.aborted ? undefined : { answer: approved ? 'approve' : 'reject' };
}

export async function askRecovery(run: Run, { hasUI, ui }: Context): Promise<Said | undefined> {
  if (!hasUI || run.status !== 'awaiting-recovery') return undefined;
  const failures = run.steps.flatMap((step, at) =>
    step.status === 'failed' ? failureLines(step, at + 1, run.steps.length, look.style) : [],
  );
  const offered = run.answers.filter((answer) => answer !== 'correct');
  const picked = await ui.select(failures.join('\n'), offered);
  const answer = offered.find((name) => name === picked);
  return answer && { answer };
}

/** Asks about a step in doubt, or, when no agent fits, offers them all. */
export async function askChoice(run: Run, { hasUI, ui }: Context, everyone: readonly string[]) {
  if (!hasUI || !run.answers.includes('choose')) return undefined;
  const doubt = doubtOf(run);
  const agents = doubt?.options.map(({ agent }) => agent) ?? everyone;
  if (agents.length === 0) return undefined;
  const task = oneLine(run.steps[(doubt?.step ?? 1) - 1]?.task ?? run.request);
  const labels = agents.map((name) => oneLine(name));
  const picked = await ui.select(`${doubt ? '' : 'No agent fits. '}Which agent should take "${task}"?`, labels);
  const agent = agents[labels.indexOf(picked ?? '')];
  return agent === undefined ? undefined : ({ answer: 'choose', agent, step: doubt?.step } satisfies Said);
}
