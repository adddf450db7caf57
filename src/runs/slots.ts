import { setImmediate } from 'node:timers/promises';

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

  close(): void {
    this.#free = Number.NEGATIVE_INFINITY;
  }
}
