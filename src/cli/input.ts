import { RouteslipError } from '../support/errors.ts';
import { checkRequest, limits } from '../support/limits.ts';

/** The task that a command was given: its words, or all of stdin for `-`. */
export async function taskOf(words: string[]): Promise<string> {
  if (words.length === 0)
    throw new RouteslipError('usage', 'Say what should be done, or give - to read it from stdin.');
  const task = words.length === 1 && words[0] === '-' ? await readStdin() : words.join(' ');
  checkRequest(task);
  return task;
}

/** Stops once past the limit, so that an endless stream is refused too. */
async function readStdin(): Promise<string> {
  let text = '';
  for await (const piece of decodedStdin()) {
    text += piece;
    if (text.length > limits.requestBytes) break;
  }
  return text;
}

/** The lines of stdin as they come. One that is longer than `longest` is not kept: it comes as `undefined`. */
export async function* stdinLines(longest: number): AsyncGenerator<string | undefined> {
  let line: string | undefined = '';
  for await (const piece of decodedStdin()) {
    for (const [at, part] of piece.split('\n').entries()) {
      if (at > 0) {
        yield line;
        line = '';
      }
      line = line !== undefined && line.length + part.length <= longest ? line + part : undefined;
    }
  }
  if (line !== '') yield line;
}

async function* decodedStdin(): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  for await (const bytes of process.stdin) yield decoder.decode(bytes, { stream: true });
  yield decoder.decode();
}
