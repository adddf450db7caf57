/** The names and shapes that the workflow, its clients and its workers agree on. They are stored, so they are fixed. */
import type { Answer, Fact } from '../../../machines/facts.ts';
import type { Status } from '../../../machines/values.ts';
import type { StepResult } from '../../../machines/work.ts';

export const names = {
  run: 'routeslipRun',
  text: 'routeslipText',
  step: 'routeslipStep',
  answer: 'answer',
  interrupt: 'interrupt',
  ping: 'ping',
  attended: 'attended',
  /** Every worker takes workflow tasks from this queue. */
  queue: 'routeslip',
  queueOf: (agent: string) => `routeslip-agent-${agent}`,
  workflowOf: (run: string) => `routeslip-${run}`,
} as const;

/** `age` is how many milliseconds ago the answer was given. Unlike a time, it means the same on every machine. */
export type AnswerArguments = [answer: Answer, age: number];

/** A run's memo. Its changes, in the history, are the run's facts after the first. */
export interface Memo {
  id: string;
  /** As `fileKey` shortens it. */
  session: string;
  status: Status;
  /** How many facts there are. */
  count: number;
  fact?: Fact;
}

/** The worker reads the rest from the run's first `facts` facts, so earlier outputs are not stored again each step. */
export interface StepOrder {
  run: string;
  step: number;
  agent: string;
  facts: number;
}

/** A result, or word from the next worker on that machine that the one which had the step died. */
export type StepReport = { result: StepResult } | { idempotent: boolean; metadata?: StepResult['metadata'] };
