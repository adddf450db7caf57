/** The one interface behind which every kind of agent is reached. */
import type { Handoff } from '../../machines/work.ts';
import type { Agent } from '../registry/schema.ts';
import { messageOf } from '../support/errors.ts';
import type { Env } from '../support/paths.ts';

/** One attempt at one step. */
export interface Call {
  agent: Agent;
  handoff: Handoff;
  env: Env;
  /** The run's private folder, which may not exist yet. */
  folder: string;
  /** Aborted on timeout and on cancel, with a StepFailure as its reason. */
  readonly signal: AbortSignal;
  /** Shows text to whoever is watching, as it comes. */
  onOutput(text: string): void;
}

export interface Reply {
  output: string;
  /** Dollars, if the runner itself reports a price. */
  cost?: number;
  metadata?: Record<string, unknown>;
}

/**
 * Does a step, or throws a StepFailure; any other error counts as a failure after starting. Once `call.signal` aborts,
 * a runner must stop all that it started and then reject, with any error: the caller words timeouts and cancels.
 */
export type Runner<Spec> = (spec: Spec, call: Call) => Promise<Reply>;

export interface FailureDetails extends Partial<Reply> {
  /** The runner did none of the work, so another may take the step without repeating anything. */
  untouched?: boolean;
  /** Seconds after which the service said to try again. */
  retryAfter?: number;
}

export class StepFailure extends Error {
  override readonly name = 'StepFailure';
  readonly kind: string;
  readonly details: FailureDetails;

  constructor(kind: string, message: string, details: FailureDetails = {}) {
    super(message);
    this.kind = kind;
    this.details = details;
  }

  static from(error: unknown): StepFailure {
    return error instanceof StepFailure ? error : new StepFailure('error', messageOf(error));
  }
}

/** The runner could not start, or declines the step. */
export const unavailable = (message: string, details?: FailureDetails): StepFailure =>
  new StepFailure('unavailable', message, { ...details, untouched: true });

export const overLimit = (who: string): StepFailure =>
  new StepFailure('limit', `${who} gave more than the limit of 64 MiB of output. Have it write to a file instead.`);

export const cancelled = (details?: FailureDetails): StepFailure =>
  new StepFailure('cancelled', 'The step was cancelled.', details);
