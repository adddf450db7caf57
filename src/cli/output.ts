/** Results go to stdout; progress, questions and errors to stderr. Pass others' text through `safe` first. */
import { messageOf, RouteslipError } from '../support/errors.ts';
import { jsonPiecesOf } from '../support/pieces.ts';
import { safe } from '../support/text.ts';
import { exitCodes } from './exit.ts';
import type { CommonOptions } from './options.ts';
import { noteStyle } from './style.ts';

const watched = new WeakSet<NodeJS.WriteStream>();
let printedJson = false;

/** A reader that has left, as `head` does, must not stop a chain halfway. A full disk is an error. */
function watch(stream: NodeJS.WriteStream): NodeJS.WriteStream {
  if (watched.has(stream)) return stream;
  watched.add(stream);
  return stream.on('error', (error: NodeJS.ErrnoException) => {
    if (stream === process.stderr || ['EPIPE', 'ECONNRESET', 'EIO'].includes(error.code ?? '')) return;
    note(`error: the result could not be written: ${error.message}`);
    process.once('exit', () => {
      process.exitCode = exitCodes.usage;
    });
  });
}

export const stdout = (): NodeJS.WriteStream => watch(process.stdout);
export const stderr = (): NodeJS.WriteStream => watch(process.stderr);

export function print(line = ''): void {
  stdout().write(`${line}\n`);
}

export function note(lines: string | string[] = ''): void {
  for (const line of [lines].flat()) stderr().write(`${line}\n`);
}

export function noteError(error: unknown): void {
  const detail = process.env.ROUTESLIP_DEBUG && error instanceof Error ? error.stack : undefined;
  note(`${noteStyle.red('error:')} ${safe(detail ?? messageOf(error))}`);
}

/** An error as --json gives it. */
export const failureOf = (error: unknown) => ({
  error: { code: error instanceof RouteslipError ? error.code : 'internal', message: messageOf(error) },
});

/** Only the first call prints, so that an error after a result still leaves one value on stdout. */
export function printJson(value: unknown): void {
  if (printedJson) return;
  // What a slow reader has not taken yet waits here, and is smallest as bytes.
  for (const piece of jsonPiecesOf(value, process.stdout.isTTY ? 2 : undefined)) stdout().write(Buffer.from(piece));
  print();
  printedJson = true;
}

/** A command's result: `value` under --json, and otherwise the lines that `describe` gives. */
export function report(options: CommonOptions, value: unknown, describe: () => string | string[]): void {
  if (options.json) printJson(value);
  else print([describe()].flat().join('\n'));
}

/** Whether a person is there to answer. Nothing may prompt otherwise. */
export const canPrompt = (options: CommonOptions): boolean =>
  !options.json && Boolean(process.stdin.isTTY && process.stderr.isTTY);
