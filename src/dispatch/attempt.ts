import type { Handoff } from '../../machines/work.ts';
import type { Agent } from '../registry/schema.ts';
import type { Env } from '../support/paths.ts';
import { type Call, cancelled, StepFailure } from './runner.ts';

/**
 * A call that ends when its time is up or the outer call is cancelled. Its signal is made on first use, because making
 * one costs more than all the rest of a small function step.
 */
export class Attempt implements Call {
  readonly agent: Agent;
  readonly handoff: Handoff;
  readonly env: Env;
  readonly folder: string;
  readonly onOutput: Call['onOutput'];
  /** Why the attempt was ended, once it has been. */
  #failure: StepFailure | undefined;
  #abandon: ((failure: StepFailure) => void) | undefined;
  #controller: AbortController | undefined;
  readonly #outer: AbortSignal;
  readonly #timer: NodeJS.Timeout;
  readonly #cancel = () => this.#end(cancelled());

  constructor(outer: Call, who: string, seconds: number) {
    this.agent = outer.agent;
    this.handoff = outer.handoff;
    this.env = outer.env;
    this.folder = outer.folder;
    this.onOutput = outer.onOutput;
    this.#outer = outer.signal;
    this.#timer = setTimeout(() => this.#end(timedOut(who, seconds)), seconds * 1000);
    if (this.#outer.aborted) this.#cancel();
    else this.#outer.addEventListener('abort', this.#cancel);
  }

  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.#failure) this.#controller.abort(this.#failure);
    return this.#controller.signal;
  }

  /**
   * Does the work, and words its failure as the timeout or cancel that caused it. Work that cannot be made to stop is
   * `abandonable`: it is waited for only until the attempt is ended.
   */
  async watch<T>(work: () => Promise<T>, abandonable = false): Promise<T> {
    try {
      if (this.#failure) throw this.#failure;
      if (!abandonable) return await work();
      return await new Promise((resolve, reject) => {
        this.#abandon = reject;
        work().then(resolve, reject);
      });
    } catch (error) {
      if (!this.#failure) throw error;
      const { output, cost, metadata } = StepFailure.from(error).details;
      throw new StepFailure(this.#failure.kind, this.#failure.message, { output, cost, metadata });
    } finally {
      clearTimeout(this.#timer);
      this.#outer.removeEventListener('abort', this.#cancel);
    }
  }

  #end(failure: StepFailure): void {
    this.#failure ??= failure;
    this.#abandon?.(this.#failure);
    this.#controller?.abort(this.#failure);
  }
}

const timedOut = (who: string, seconds: number) =>
  new StepFailure('timeout', `${who} timed out after ${seconds} s. If it needs longer, raise its \`timeout\`.`);
