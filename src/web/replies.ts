import { jsonPiecesOf, piecesOf } from '../support/pieces.ts';

/** One piece is sent with its length. More are made only as the client takes them. */
function bodyOf(pieces: Iterator<string>): string | ReadableStream<Uint8Array> {
  const [first, second] = [pieces.next(), pieces.next()];
  if (second.done) return first.value ?? '';
  return new ReadableStream({
    start: (controller) => controller.enqueue(Buffer.from(first.value + second.value)),
    pull(controller) {
      const { done, value } = pieces.next();
      if (done) controller.close();
      else controller.enqueue(Buffer.from(value));
    },
  });
}

export const jsonReply = (value: object, status?: number): Response =>
  new Response(bodyOf(jsonPiecesOf(value)), { status, headers: { 'Content-Type': 'application/json' } });

export const textReply = (text: string, limit?: number): Response =>
  new Response(bodyOf(piecesOf(text.slice(0, limit))), {
    headers: { 'Content-Type': 'text/plain; charset=utf-8', 'Full-Length': String(text.length) },
  });
