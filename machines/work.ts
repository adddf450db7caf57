/** What passes between a run and whoever does one of its steps. */
import type { StepError } from './values.ts';

export interface Output<Text = string> {
  /** Counted from 1. 0 is the previous turn, in a follow-up. */
  step: number;
  agent: string;
  text: Text;
  /** The run that the step belongs to, when it is not this one but one that this corrects. */
  run?: string;
}

/** What the steps before one leave for it. */
export interface Earlier<Text = string> {
  /** The finished steps, in order. The last is the "previous step output". */
  outputs: Output<Text>[];
  /** Steps skipped since that last output. */
  skipped: Omit<Output, 'text'>[];
}

/** Everything that a step is given. The Routed Task packet is this, as text. */
export interface Handoff extends Earlier {
  run: string;
  request: string;
  /** Counted from 1. */
  step: number;
  total: number;
  task: string;
  agent: string;
  intent: string;
  reason: string;
  cwd: string;
  files: string[];
  urls: string[];
  context?: string;
  constraints: string[];
  lastError?: StepError;
  /** Dollars left. A runner that costs more, or whose cost is unknown, must not start: fail as `budget`. */
  budget?: number;
  /** Set when the step edits beside others: the name of the worktree that it needs. */
  worktree?: string;
}

/** How a step ended. It failed if, and only if, `error` is set. */
export interface StepResult<Text = string> {
  output?: Text;
  error?: StepError;
  source?: string;
  /** Dollars; absent when unknown. */
  cost?: number;
  metadata?: Record<string, unknown>;
  /** How many attempts this was, when not one: more in a fix loop, none when the budget stopped it. */
  attempts?: number;
}

export const notStarted: StepResult = {
  attempts: 0,
  error: { kind: 'cancelled', message: 'Cancelled before it started.' },
};

/** "This request belongs to that agent", as learned in a session. */
export interface Correction {
  id: number;
  request: string;
  agent: string;
  /** The agent that was chosen by mistake, if any was. */
  from?: string;
}

/** Where a step that ran beside others left its edits. It is reported in the step's `metadata.worktree`. */
export interface Worktree {
  path: string;
  branch: string;
  /** Shell commands that merge the work and then remove the worktree. */
  commands: string[];
}
