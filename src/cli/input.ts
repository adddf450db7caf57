import { RouteslipError } from '../support/errors.ts';
import { checkRequest, limits } from '../support/limits.ts';

const LINE_FEED = 10;

/** The task that a command was given: its words, or all of stdin for `-`. */
export async function taskOf(words: string[]): Promise<string> {
  if (words.length === 0)
    throw new RouteslipError('usage', 'Say what should be done, or give - to read it from stdin.');
  const task = words.length === 1 && words[0] === '-' ? await readStdin() : words.join(' ');
  checkRequest(task);
  return task;
}

/** Refuses other encodings, since a request that lost its accents would no longer be the user's words. */
export function textOf(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new RouteslipError('usage', 'The input is not UTF-8 text. Convert it to UTF-8.', { cause });
  }
}

/** Stops once past the limit, so that an endless stream is refused too. */
async function readStdin(): Promise<string> {
  const pieces: Buffer[] = [];
  let size = 0;
  for await (const piece of process.stdin) {
    pieces.push(piece);
    size += piece.length;
    if (size > limits.requestBytes) return Buffer.concat(pieces).toString();
  }
  return textOf(Buffer.concat(pieces));
}

/** The lines of stdin as they come. One of more than `longest` bytes is not kept: it comes as `undefined`. */
export async function* stdinLines(longest: number): AsyncGenerator<Buffer | undefined> {
  let parts: Buffer[] = [];
  let size = 0;
  function add(part: Buffer): void {
    size += part.length;
    if (size <= longest) parts.push(part);
  }
  const line = () => (size <= longest ? Buffer.concat(parts) : undefined);

  for await (const piece of process.stdin as AsyncIterable<Buffer>) {
    let start = 0;
    for (let end = piece.indexOf(LINE_FEED); end >= 0; end = piece.indexOf(LINE_FEED, start)) {
      add(piece.subarray(start, end));
      yield line();
      [parts, size, start] = [[], 0, end + 1];
    }
    add(piece.subarray(start));
  }
  if (size > 0) yield line();
}
