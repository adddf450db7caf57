import { createInterface, type Interface, type Key } from 'node:readline';
import { tolerateHangUp } from './keys.ts';
import { note, stderr } from './output.ts';
import { noteStyle } from './style.ts';

// A key cannot answer by itself here: "n" may begin "no, this should go to X", and "r" the next task.
const explanation = 'Type a letter, an answer in words or a new task, then Enter.';
const paste = { on: '\x1b[?2004h', off: '\x1b[?2004l' };

/** The lines of an interactive session, from a terminal or a pipe. */
export class Lines {
  /** Ctrl-C was pressed while nothing was being asked. */
  onInterrupt = (): void => {};
  /** A line was entered at the terminal while nothing was being asked. */
  onUnasked = (_line: string): void => {};
  /** Whether the input has ended. */
  ended = false;
  readonly #reader: Interface;
  readonly #piped: string[] = [];
  #pasted: string[] = [];
  #pasting = false;
  #explained = false;
  #waiting?: (line: string | undefined) => void;

  constructor(
    readonly isTerminal: boolean,
    signal: AbortSignal,
  ) {
    tolerateHangUp();
    const output = isTerminal ? stderr() : undefined;
    this.#reader = createInterface({ input: process.stdin, output, terminal: isTerminal, historySize: 500, signal })
      .on('line', (line) => this.#onLine(line))
      .on('SIGINT', () => this.#onInterrupt())
      .on('error', () => this.#onClose())
      .on('close', () => this.#onClose());
    if (!isTerminal) return;
    // With these marks around a paste, its line breaks are part of one request, not the end of many.
    stderr().write(paste.on);
    process.stdin.on('keypress', (_text, key: Key) => {
      if (key.name?.startsWith('paste-')) this.#pasting = key.name === 'paste-start';
    });
  }

  /** What has been typed of the current line. */
  get typed(): string {
    return this.#reader.line;
  }

  /** The next line. Undefined for Ctrl-C, and once the input has ended. */
  async ask(prompt: string, keys: readonly string[] = []): Promise<string | undefined> {
    if (this.#piped.length > 0 || this.ended) return this.#piped.shift();
    if (this.isTerminal) {
      if (keys.length > 0 && !this.#explained) note(noteStyle.dim(explanation));
      this.#explained ||= keys.length > 0;
      this.#reader.setPrompt(prompt);
      this.#reader.prompt(true);
    }
    return new Promise((resolve) => {
      this.#waiting = resolve;
    });
  }

  close(): void {
    this.#reader.close();
  }

  #onLine(last: string): void {
    this.#pasted.push(last);
    this.#reader.setPrompt('');
    if (this.#pasting) return;
    const line = this.#pasted.join('\n').trim();
    this.#pasted = [];
    if (this.#waiting) this.#answer(line);
    else if (this.isTerminal) this.onUnasked(line);
    else this.#piped.push(line);
  }

  #onInterrupt(): void {
    const hadText = this.typed !== '' || this.#pasted.length > 0;
    this.#pasted = [];
    this.#reader.write('', { ctrl: true, name: 'e' });
    this.#reader.write('', { ctrl: true, name: 'u' });
    if (!this.#waiting) this.onInterrupt();
    else if (!hadText) this.#leave();
  }

  #onClose(): void {
    this.ended = true;
    if (this.isTerminal) stderr().write(paste.off);
    this.#leave();
  }

  #leave(): void {
    if (this.isTerminal && this.#waiting) note();
    this.#answer(undefined);
  }

  #answer(line: string | undefined): void {
    const waiting = this.#waiting;
    this.#waiting = undefined;
    waiting?.(line);
  }
}
