/** What a run can take now, and why it cannot take something else. Both are read off the machine. */
import { firstStep, modesOf } from './context.ts';
import type { Answer, Fact } from './facts.ts';
import { type RunState, statusOf } from './state.ts';
import type { AnswerName, Mode } from './values.ts';

const names: AnswerName[] = ['approve', 'edit', 'choose', 'retry', 'skip', 'correct', 'reject', 'abort'];

/** The step that a choice or correction is about when the user names none, or 0 when no step stands out. */
export function stepInQuestion({ context }: RunState): number {
  if (context.steps.length < 2) return 1;
  const unsure = context.steps.findIndex((step) => step.alternatives) + 1;
  return firstStep(context, 'failed') || firstStep(context, 'running') || unsure;
}

export function answersOf(state: RunState): AnswerName[] {
  if (state.status !== 'active') return [];
  const step = stepInQuestion(state) || firstStep(state.context, 'pending');
  return names.filter((type) => state.can({ type, step, mode: 'sequential', at: 0 } as Fact));
}

export const offeredModes = (state: RunState): Mode[] =>
  statusOf(state) === 'awaiting-approval' ? modesOf(state.context) : [];

export const lostRace = (id: string): string => `Run ${id} has just taken another answer. Look at it again first.`;

/**
 * Whether the run began, or took an answer, after one that is `age` milliseconds old was given. `now` must be from the
 * clock that stamped the run's facts. A stamp later than that means that the clock was set back, and tells nothing.
 */
export const isOvertaken = ({ context }: RunState, age: number, now: number): boolean =>
  [context.createdAt, context.answeredAt].some((time) => time > now - age && time <= now);

export const whyNotParallel = (separable: boolean): string =>
  separable
    ? 'Steps that edit can run side by side only from a git working tree with no changes. Commit or stash first.'
    : 'These steps depend on each other, so they can only run in order.';

export function refusalOf(state: RunState, answer: Answer): string {
  const { proposal, revision, answers, steps } = state.context;
  const offered = answersOf(state);
  if (!offered.includes(answer.type)) {
    const instead = offered.length > 0 ? ` It can take: ${offered.join(', ')}.` : '';
    return `Run ${proposal.id} is ${statusOf(state)}, so it cannot take "${answer.type}".${instead}`;
  }
  if ((answer.revision ?? revision) !== revision) {
    return `Run ${proposal.id} has changed: revision ${answer.revision} is stale, and ${revision} is current.`;
  }
  if ((answer.after ?? answers) !== answers) return lostRace(proposal.id);
  if (answer.type === 'approve') {
    if (steps.length < 2) return 'A single step has only one way to run.';
    if (answer.mode === 'primary') return 'One agent can take the whole request only when its parts are independent.';
    return whyNotParallel(proposal.separable);
  }
  if (answer.type === 'choose') return `Step ${answer.step} is not in doubt. Use "correct" to change its agent.`;
  return 'That step has already ended.';
}
