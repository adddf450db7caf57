import type { Skim } from '../runs/api.ts';
import type { Text } from '../runs/text.ts';
import { jsonPiecesOf, piecesOf } from '../support/pieces.ts';

/** Text, or its UTF-8. */
type Piece = string | Uint8Array;

const chunkBytes = 32 * 1024;

/** A short body is sent with its length. A long one is made only as the client takes it. */
function bodyOf(source: Iterable<Piece>): Uint8Array | ReadableStream<Uint8Array> {
  const pieces = source[Symbol.iterator]();
  let ended = false;

  function nextChunk(): Uint8Array {
    const parts: Uint8Array[] = [];
    for (let size = 0; !ended && size < chunkBytes; ) {
      const { done = false, value = '' } = pieces.next();
      const bytes = typeof value === 'string' ? Buffer.from(value) : value;
      parts.push(bytes);
      size += bytes.length;
      ended = done;
    }
    return (parts.length === 1 && parts[0]) || Buffer.concat(parts);
  }

  const first = nextChunk();
  if (ended) return first;
  return new ReadableStream({
    start: (controller) => controller.enqueue(first),
    pull: (controller) => (ended ? controller.close() : controller.enqueue(nextChunk())),
  });
}

const asJson = (pieces: Iterable<Piece>, status?: number): Response =>
  new Response(bodyOf(pieces), { status, headers: { 'Content-Type': 'application/json' } });

export const jsonReply = (value: object, status?: number): Response => asJson(jsonPiecesOf(value), status);

/** A run with its outputs, each of which passes from the store to the client a piece at a time. */
export const runReply = (skim: Skim): Response => asJson(runPieces(skim));

function* runPieces({ run: { steps, ...run }, outputs }: Skim): Generator<Piece> {
  const unclosed = (value: object) => JSON.stringify(value).slice(0, -1);
  yield `${unclosed(run)},"steps":[`;
  for (const [at, step] of steps.entries()) {
    const output = outputs[at];
    yield `${at > 0 ? ',' : ''}${unclosed(step)}`;
    if (output !== undefined) {
      yield ',"output":';
      yield* quoted(output);
    }
    yield '}';
  }
  yield ']}';
}

/** JSON escapes only ASCII, so stored UTF-8 is escaped as if it were Latin-1, and never decoded. */
function* quoted(text: Text): Generator<Piece> {
  if (typeof text === 'string') return yield* jsonPiecesOf(text);
  yield '"';
  for (const { buffer, byteOffset, length } of text.bytes()) {
    const latin = Buffer.from(buffer, byteOffset, length).toString('latin1');
    yield Buffer.from(JSON.stringify(latin).slice(1, -1), 'latin1');
  }
  yield '"';
}

export function textReply(text: Text, limit?: number): Response {
  const part = limit === undefined ? text : text.slice(0, limit);
  return new Response(bodyOf(typeof part === 'string' ? piecesOf(part) : part.bytes()), {
    headers: { 'Content-Type': 'text/plain; charset=utf-8', 'Full-Length': String(text.length) },
  });
}
