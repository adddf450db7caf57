import { safe } from '../support/text.ts';
import { note, stderr } from './output.ts';
import { noteStyle } from './style.ts';

/** How much of a step's output is relayed. The result always holds all of it. */
const MOST_CHARACTERS = 256 * 1024;
/** Output that comes just before its step succeeds is not relayed: the result is about to repeat it. */
const HOLD_MILLISECONDS = 150;

interface Source {
  held: string;
  received: number;
  timer?: NodeJS.Timeout;
}

/** Copies steps' output to stderr as it comes, where there is no terminal to redraw. */
export class Relay {
  readonly #sources = new Map<number, Source>();
  /** The step whose line has not ended yet. */
  #midLine?: number;

  open(step: number): void {
    this.#sources.set(step, { held: '', received: 0 });
  }

  add(step: number, text: string): void {
    const source = this.#sources.get(step);
    if (!source || source.received > MOST_CHARACTERS) return;
    source.held += text.slice(0, MOST_CHARACTERS - source.received);
    source.received += text.length;
    if (source.received > MOST_CHARACTERS) source.held += '\n… (the rest is in the result)\n';
    source.timer ??= setTimeout(() => this.#flush(step, source), HOLD_MILLISECONDS);
  }

  close(step: number, succeeded: boolean): void {
    const source = this.#sources.get(step);
    clearTimeout(source?.timer);
    if (source && !succeeded) this.#flush(step, source);
    this.#sources.delete(step);
    this.endLine();
  }

  endLine(): void {
    if (this.#midLine) note();
    this.#midLine = undefined;
  }

  #flush(step: number, source: Source): void {
    const text = safe(source.held);
    [source.held, source.timer] = ['', undefined];
    if (!text) return;
    const gutter = noteStyle.dim(this.#sources.size > 1 ? `${step} │ ` : '  │ ');
    if (this.#midLine !== step) this.endLine();
    stderr().write((this.#midLine ? '' : gutter) + text.replace(/\n(?!$)/g, `\n${gutter}`));
    this.#midLine = text.endsWith('\n') ? undefined : step;
  }
}
