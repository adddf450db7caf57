import { cancelled, StepFailure } from './runner.ts';

/**
 * Ends one attempt when its time is up or the run is cancelled. The signal is made on first use, because making one
 * costs more than all the rest of a small function step.
 */
export class Deadline {
  /** Why the attempt was ended, once it has been. */
  failure: StepFailure | undefined;
  /** Called when that happens, for work that cannot be made to stop. */
  onEnd: ((failure: StepFailure) => void) | undefined;
  #controller: AbortController | undefined;
  readonly #parent: AbortSignal;
  readonly #timer: NodeJS.Timeout;
  readonly #cancel = () => this.#end(cancelled());

  constructor(who: string, seconds: number, parent: AbortSignal) {
    this.#parent = parent;
    this.#timer = setTimeout(() => this.#end(timedOut(who, seconds)), seconds * 1000);
    if (parent.aborted) this.#cancel();
    else parent.addEventListener('abort', this.#cancel);
  }

  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.failure) this.#controller.abort(this.failure);
    return this.#controller.signal;
  }

  clear(): void {
    clearTimeout(this.#timer);
    this.#parent.removeEventListener('abort', this.#cancel);
  }

  #end(failure: StepFailure): void {
    this.failure ??= failure;
    this.#controller?.abort(this.failure);
    this.onEnd?.(this.failure);
  }
}

const timedOut = (who: string, seconds: number) =>
  new StepFailure('timeout', `${who} timed out after ${seconds} s. If it needs longer, raise its \`timeout\`.`);
