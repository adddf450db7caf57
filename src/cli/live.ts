import { stderr } from './output.ts';

const FRAME_MILLISECONDS = 100;

/** The last lines of a terminal, redrawn in place. Erase them before writing anything else. */
export class LiveArea {
  /** What the user is typing meanwhile. It stays beneath the lines. */
  typed = (): string => '';
  readonly #lines: () => string[];
  #drawn = 0;
  #timer?: NodeJS.Timeout;

  constructor(lines: () => string[]) {
    this.#lines = lines;
  }

  /** Draws now, and then again for as long as there are lines. */
  draw(): void {
    // The cursor cannot go back above the top of the screen.
    const lines = this.#lines().slice(0, Math.max(1, (stderr().rows || 24) - 2));
    // Wrapping is off meanwhile: a line that wrapped would spoil the count.
    const body = lines.length > 0 ? `\x1b[?7l${lines.join('\n')}\n${this.typed()}\x1b[?7h` : '';
    this.#replace(body, lines.length);
    if (lines.length > 0) this.#timer = setTimeout(() => this.draw(), FRAME_MILLISECONDS).unref();
  }

  erase(): void {
    this.#replace('', 0);
  }

  /** The user pressed Enter, which moved the cursor down. */
  lineTyped(): void {
    if (this.#drawn > 0) this.#drawn++;
  }

  #replace(body: string, height: number): void {
    clearTimeout(this.#timer);
    const text = (this.#drawn > 0 ? `\r\x1b[${this.#drawn}A\x1b[J` : '') + body;
    if (text) stderr().write(text);
    this.#drawn = height;
  }
}
