import type { IncomingMessage } from 'node:http';
import { messageOf, RouteslipError } from '../support/errors.ts';
import { limits } from '../support/limits.ts';

/** Room for the largest request once JSON has escaped it, and for what comes with it. */
const bodyBytes = 4 * limits.requestBytes;

const decoder = new TextDecoder('utf-8', { fatal: true });

function checkSize(bytes: number): void {
  if (bytes > bodyBytes) {
    throw new RouteslipError('limit', 'The body is over the limit of 16 MiB. The request in it may have 4 MiB.');
  }
}

/** The JSON that was sent, or `{}` for no body. Reading stops at the limit. */
export async function readBody(incoming: IncomingMessage): Promise<unknown> {
  checkSize(Number(incoming.headers['content-length']));
  const chunks: Buffer[] = [];
  let bytes = 0;
  // The connection has to outlive a refusal, or the client could not read it.
  for await (const chunk of incoming.iterator({ destroyOnReturn: false })) {
    bytes += chunk.length;
    checkSize(bytes);
    chunks.push(chunk);
  }
  try {
    return bytes === 0 ? {} : JSON.parse(decoder.decode(Buffer.concat(chunks)));
  } catch (error) {
    throw new RouteslipError('usage', `The body is not JSON in UTF-8: ${messageOf(error)}`);
  }
}
