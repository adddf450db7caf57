/**
 * Server-sent events. Nothing is queued for a client: each has a cursor into the store and an offset into each running
 * step's output, and is given what lies past those whenever its connection has room.
 */
import type { ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Coordinator } from '../runs/api.ts';
import type { RunEvent } from '../runs/events.ts';
import { isUnknown } from './errors.ts';
import type { OutputPiece } from './schemas.ts';

const tailCharacters = 32 * 1024;
/** Changes are gathered for this long, so that a busy run is read once for many facts. */
const gatherMilliseconds = 25;
/** Other processes tell nobody of their changes. */
const pollMilliseconds = 200;
const heartbeatMilliseconds = 15_000;
/** A connection that takes nothing for this long, not even a heartbeat, is dropped. */
const stallMilliseconds = 60_000;

const frame = (event: string, data: unknown, id?: string): string =>
  `${id === undefined ? '' : `id: ${id}\n`}event: ${event}\ndata: ${JSON.stringify(data)}\n\n`;

export class Feed {
  readonly #coordinator: Coordinator;
  /** The end of what each running step has written. */
  readonly #tails = new Map<string, OutputPiece>();
  readonly #waiting = new Set<() => void>();
  #events = 0;

  constructor(coordinator: Coordinator) {
    this.#coordinator = coordinator;
    coordinator.on((event) => {
      this.#keepTail(event);
      this.#events++;
      for (const wake of this.#waiting) wake();
    });
  }

  /** Streams the changes after `lastEventId`, or from now on, until the client leaves. */
  async attach(response: ServerResponse, lastEventId?: string): Promise<void> {
    const cursor = lastEventId || (await this.#coordinator.changes()).cursor;
    response.writeHead(200, { 'Content-Type': 'text/event-stream; charset=utf-8' });
    response.setTimeout(stallMilliseconds, () => response.destroy());
    // However the stream ends, the client's remedy is the same: to connect again.
    pipeline(this.#frames(cursor, response), response).catch(() => response.destroy());
  }

  async *#frames(start: string, response: ServerResponse): AsyncGenerator<string> {
    const sent = new WeakMap<OutputPiece, number>();
    let heartbeatAt = Date.now();
    yield `retry: 1000\n${frame('ready', {}, start)}`;
    for (let cursor = start; !response.destroyed; ) {
      const seen = this.#events;
      cursor = yield* this.#runsAfter(cursor);
      yield* this.#outputsAfter(sent);
      if (Date.now() - heartbeatAt > heartbeatMilliseconds) {
        heartbeatAt = Date.now();
        yield ':\n\n';
      }
      if (seen === this.#events) await this.#nextEvent();
      await sleep(gatherMilliseconds);
    }
  }

  /** Only the last of a batch moves the id on, so a client that drops halfway is sent the batch again. */
  async *#runsAfter(from: string): AsyncGenerator<string, string> {
    const { cursor, runs } = await this.#coordinator.changes(from);
    for (const [index, id] of runs.entries()) {
      try {
        const run = await this.#coordinator.get(id, { outputs: false });
        yield frame('run', run, index === runs.length - 1 ? cursor : from);
      } catch (error) {
        // A run may have been pruned since.
        if (!isUnknown(error)) throw error;
      }
    }
    return cursor;
  }

  *#outputsAfter(sent: WeakMap<OutputPiece, number>): Generator<string> {
    for (const tail of [...this.#tails.values()]) {
      const offset = Math.max(sent.get(tail) ?? 0, tail.offset);
      const text = tail.text.slice(offset - tail.offset);
      sent.set(tail, offset + text.length);
      if (text) yield frame('output', { ...tail, offset, text });
    }
  }

  #keepTail(event: RunEvent): void {
    if (!('step' in event) || event.type === 'choose' || event.type === 'correct') return;
    const key = `${event.run} ${event.step}`;
    if (event.type !== 'step.output') return void this.#tails.delete(key);
    const tail = this.#tails.get(key) ?? { run: event.run, step: event.step, offset: 0, text: '' };
    this.#tails.set(key, tail);
    tail.text += event.text;
    // Cutting copies the text, so it waits until there is as much to drop as to keep.
    if (tail.text.length < 2 * tailCharacters) return;
    tail.offset += tail.text.length - tailCharacters;
    tail.text = tail.text.slice(-tailCharacters);
  }

  #nextEvent(): Promise<void> {
    return new Promise((resolve) => {
      const wake = () => {
        clearTimeout(timer);
        this.#waiting.delete(wake);
        resolve();
      };
      const timer = setTimeout(wake, pollMilliseconds).unref();
      this.#waiting.add(wake);
    });
  }
}
