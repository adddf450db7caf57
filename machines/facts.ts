/**
 * What can happen to a run. The journal stores these as JSON and the machine replays them, so a change to their shape
 * is a change to the store's format. Steps are counted from 1.
 */
import type { Candidate, Decision, Mode, RoutedStep, Terms } from './values.ts';
import type { Earlier, Output, StepResult } from './work.ts';

export interface PlannedStep extends RoutedStep {
  terms: Terms;
}

/** All that the user gave, and what routing made of it. */
export interface Proposal<Text = string> extends Pick<Decision, 'outcome' | 'complexity' | 'constraints'> {
  id: string;
  session: string;
  request: string;
  cwd: string;
  /** The file that the agents came from: `null` for whichever `cwd` finds, absent when they were given in code. */
  agentsFile?: string | null;
  steps: PlannedStep[];
  candidates: Candidate[];
  files: string[];
  urls: string[];
  context?: string;
  /** In a follow-up, what the last turn produced. */
  previous?: Output<Text>;
  /** In the correction of an ended step, what that step was given in its own run. */
  earlier?: Earlier<Text>;
  /** Approval was given with the request. */
  yes: boolean;
  /** The steps do not depend on each other, or the user wrote them and may say so. */
  separable: boolean;
  /** Side by side was asked for with the request. */
  parallel: boolean;
  /** The working tree had no changes, so steps that edit could each take a worktree. */
  cleanTree: boolean;
  onFailure: 'ask' | 'abort' | 'skip';
  budget?: number;
}

/** What the user gave along with a correction. */
export type Additions = Partial<Pick<Proposal, 'files' | 'urls' | 'constraints' | 'context'>>;

/**
 * A person's word. With a `revision`, it holds only for the plan as it was shown. With `after`, the number of answers
 * that the run had taken when this one was given, it loses to any answer that got in first.
 */
export type Answer = { revision?: number; after?: number } & (
  | { type: 'approve'; mode?: Mode; steps?: PlannedStep[]; cleanTree?: boolean }
  | { type: 'reject' }
  | { type: 'edit'; steps: PlannedStep[] }
  | { type: 'choose'; step: number; to: PlannedStep }
  | { type: 'correct'; step: number; to: PlannedStep; added?: Additions }
  | { type: 'retry' }
  | { type: 'skip' }
  | { type: 'abort' }
);

export type Progress<Text = string> =
  | { type: 'step.started'; step: number }
  | { type: 'step.finished'; step: number; result: StepResult<Text> }
  /** Whoever ran the step died. `idempotent` is what its agent says now. */
  | { type: 'step.interrupted'; step: number; idempotent: boolean; metadata?: StepResult['metadata'] };

/** `at` is in milliseconds since 1970. `Text` is what stands for an output. */
export type Fact<Text = string> = { at: number } & (
  | { type: 'proposed'; proposal: Proposal<Text> }
  | Answer
  | Progress<Text>
);
