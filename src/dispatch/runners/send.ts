/** HTTP for every runner. It tells a request that surely did nothing from one that may have. */
import * as z from 'zod';
import { messageOf } from '../../support/errors.ts';
import { limits } from '../../support/limits.ts';
import { headOf } from '../excerpt.ts';
import { type Call, overLimit, StepFailure, unavailable } from '../runner.ts';

/** Failures that come before any of the request is sent. */
const neverSent = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT|ERR_TLS_CERT)|CERT|^UNABLE_TO_VERIFY/;

/** For each endpoint that has sent Retry-After, the time before which no later step may call it either. */
const resting = new Map<string, number>();

export const joinUrl = (base: string, path: string): string => (base.endsWith('/') ? base.slice(0, -1) : base) + path;

/**
 * Like `fetch`, but throws a StepFailure unless the status is 2xx. Messages name only the host, as a path can be a
 * secret. A redirect is not followed, because it could carry a key to another host.
 */
export async function send(url: string | URL | Request, init: RequestInit | undefined, call: Call): Promise<Response> {
  const request = requestOf(url, init);
  const { host, origin, pathname } = new URL(request.url);
  const rest = ((resting.get(origin + pathname) ?? 0) - Date.now()) / 1000;
  if (rest > 0)
    throw unavailable(`${host} asked not to be called for another ${Math.ceil(rest)} s`, { retryAfter: rest });
  resting.delete(origin + pathname);

  const response = await fetch(request, { signal: init?.signal ?? call.signal, redirect: 'manual' }).catch((error) => {
    const { code = '', syscall, message }: NodeJS.ErrnoException = error.cause ?? error;
    if (syscall === 'connect' || neverSent.test(code))
      throw unavailable(`${host} cannot be reached: ${message || code}`);
    throw new StepFailure('http', `The request to ${host} failed: ${message || code}`);
  });
  if (response.ok) return capped(response, host);

  const { status } = response;
  const location = response.headers.get('location');
  const said = headOf(await capped(response, host).text().catch(messageOf), call);
  const message = `${host} answered ${status}${location ? `, redirecting to ${location}` : said && `: ${said}`}`;
  const retryAfter = secondsIn(response.headers.get('retry-after'));
  if (status === 429 || (status === 503 && retryAfter !== undefined)) {
    if (retryAfter === undefined) throw unavailable(message);
    resting.set(origin + pathname, Date.now() + retryAfter * 1000);
    throw unavailable(`${message} (try again in ${Math.ceil(retryAfter)} s)`, { retryAfter });
  }
  if (status >= 401 && status <= 403) throw new StepFailure('auth', message, { untouched: true });
  throw new StepFailure('http', message);
}

function requestOf(url: string | URL | Request, init: RequestInit | undefined): Request {
  try {
    return new Request(url, init);
  } catch (error) {
    throw unavailable(`Its URL or a header is not valid: ${messageOf(error)}`);
  }
}

/** Retry-After holds seconds or a date. */
function secondsIn(header: string | null): number | undefined {
  if (!header) return undefined;
  const seconds = Number.isNaN(Number(header)) ? (Date.parse(header) - Date.now()) / 1000 : Number(header);
  return Number.isFinite(seconds) ? Math.max(0, seconds) : undefined;
}

/** The response, with a body that fails once it passes the limit, with a little room for what wraps an output. */
function capped(response: Response, host: string): Response {
  let room = limits.outputBytes * 1.25;
  const meter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      room -= chunk.length;
      if (room < 0) throw overLimit(host);
      controller.enqueue(chunk);
    },
  });
  return response.body ? new Response(response.body.pipeThrough(meter), response) : response;
}

export function postJson(
  url: string,
  body: unknown,
  call: Call,
  extra: Record<string, string> = {},
): Promise<Response> {
  const named = Object.entries(extra).map(([name, value]) => [name.toLowerCase(), value]);
  const headers = { 'content-type': 'application/json', ...Object.fromEntries(named) };
  return send(url, { method: 'POST', headers, body: JSON.stringify(body) }, call);
}

/** The body as `shape` reads it, or a failure that shows what came instead. */
export function parseReply<T>(text: string, shape: z.ZodType<T>, who: string, call: Call): T {
  try {
    return shape.parse(JSON.parse(text));
  } catch (error) {
    const fault =
      error instanceof z.ZodError ? `has an unexpected ${error.issues[0]?.path.join('.') || 'shape'}` : 'is not JSON';
    throw new StepFailure('error', `The reply from ${who} ${fault}: ${headOf(text, call)}`);
  }
}
