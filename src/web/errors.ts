import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { type ErrorCode, messageOf, RouteslipError } from '../support/errors.ts';
import type { Failure } from './schemas.ts';

const statuses = {
  usage: 400,
  unauthorized: 401,
  forbidden: 403,
  untrusted: 403,
  unknown: 404,
  method: 405,
  refused: 409,
  limit: 413,
  internal: 500,
  config: 503,
  store: 503,
} satisfies Record<ErrorCode, ContentfulStatusCode> & Record<string, ContentfulStatusCode>;

export function failure(code: keyof typeof statuses, message: string, headers?: Record<string, string>): Response {
  return Response.json({ error: { code, message } } satisfies Failure, { status: statuses[code], headers });
}

export const failureFrom = (error: unknown): Response =>
  failure(error instanceof RouteslipError ? error.code : 'internal', messageOf(error));

export const isUnknown = (error: unknown): error is RouteslipError =>
  error instanceof RouteslipError && error.code === 'unknown';

/** 404 is for what the path names. An unknown agent in the body is a bad body. */
export function blameBody(error: unknown): never {
  throw isUnknown(error) ? new RouteslipError('usage', error.message) : error;
}
