import type { Skim } from '../runs/api.ts';
import { piecesIn, type Text } from '../runs/text.ts';
import { jsonPiecesOf } from '../support/pieces.ts';

const chunkLength = 64 * 1024;

/** A short body is sent with its length. A long one is made only as the client takes it. */
function bodyOf(source: Iterable<string>): string | ReadableStream<Uint8Array> {
  const pieces = source[Symbol.iterator]();
  let ended = false;

  function nextChunk(): string {
    let chunk = '';
    while (!ended && chunk.length < chunkLength) {
      const { done = false, value = '' } = pieces.next();
      chunk += value;
      ended = done;
    }
    return chunk;
  }

  const first = nextChunk();
  if (ended) return first;
  // `Buffer.from` would first count the bytes, which takes longer than making them.
  let scratch = Buffer.alloc(0);
  function bytesOf(chunk: string): Uint8Array {
    if (scratch.length < 3 * chunk.length) scratch = Buffer.allocUnsafe(6 * chunk.length);
    return Buffer.from(scratch.subarray(0, scratch.write(chunk)));
  }
  return new ReadableStream({
    start: (controller) => controller.enqueue(bytesOf(first)),
    pull: (controller) => (ended ? controller.close() : controller.enqueue(bytesOf(nextChunk()))),
  });
}

const asJson = (pieces: Iterable<string>, status?: number): Response =>
  new Response(bodyOf(pieces), { status, headers: { 'Content-Type': 'application/json' } });

export const jsonReply = (value: object, status?: number): Response => asJson(jsonPiecesOf(value), status);

/** A run with its outputs, each of which passes from the store to the client a piece at a time. */
export const runReply = (skim: Skim): Response => asJson(runPieces(skim));

function* runPieces({ run: { steps, ...run }, outputs }: Skim): Generator<string> {
  const unclosed = (value: object) => JSON.stringify(value).slice(0, -1);
  yield `${unclosed(run)},"steps":[`;
  for (const [at, step] of steps.entries()) {
    const output = outputs[at];
    yield `${at > 0 ? ',' : ''}${unclosed(step)}${output === undefined ? '}' : ',"output":"'}`;
    if (output === undefined) continue;
    for (const piece of piecesIn(output)) yield JSON.stringify(piece).slice(1, -1);
    yield '"}';
  }
  yield ']}';
}

export const textReply = (text: Text, limit?: number): Response =>
  new Response(bodyOf(piecesIn(limit === undefined ? text : text.slice(0, limit))), {
    headers: { 'Content-Type': 'text/plain; charset=utf-8', 'Full-Length': String(text.length) },
  });
