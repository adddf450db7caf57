import { setImmediate } from 'node:timers/promises';

export const defaultConcurrency = 16;

/** Caps how many steps run at once. Runs that find no free slot queue, and are woken in the order they came. */
export class Slots {
  #free: number;
  #turns = 0;
  readonly #queue = new Set<() => void>();

  constructor(size: number) {
    this.#free = size;
  }

  get free(): number {
    return Math.max(0, this.#free);
  }

  take(): void {
    this.#free--;
  }

  give(): void {
    this.#free++;
  }

  /** Resolves when a step may begin. Steps that never wait would starve timers and sockets, so now and then it yields. */
  turn(): Promise<void> {
    return ++this.#turns % 32 === 0 ? setImmediate() : Promise.resolve();
  }

  queue(wake: () => void): void {
    this.#queue.add(wake);
  }

  wake(): void {
    for (const wake of this.#queue) {
      if (this.#free <= 0) return;
      this.#queue.delete(wake);
      wake();
    }
  }

  /** Does `work` in a slot. Gives undefined, with nothing done, if `signal` aborts while it queues. */
  async hold<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T | undefined> {
    while (this.#free <= 0 && !signal.aborted) {
      await new Promise<void>((resolve) => {
        const wake = () => resolve(signal.removeEventListener('abort', wake));
        signal.addEventListener('abort', wake);
        this.queue(wake);
      });
    }
    if (signal.aborted) return undefined;
    this.take();
    try {
      return await work();
    } finally {
      this.give();
      this.wake();
    }
  }

  close(): void {
    this.#free = Number.NEGATIVE_INFINITY;
  }
}
