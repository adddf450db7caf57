/** The server can run commands, so these stand between it and any web page or other user of the machine. */
import { createHash, timingSafeEqual } from 'node:crypto';
import type { HttpBindings } from '@hono/node-server';
import type { MiddlewareHandler } from 'hono';
import { failure } from './errors.ts';

export type NodeEnv = { Bindings: HttpBindings };

const policy = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
];

const headers = Object.entries({
  'Content-Security-Policy': policy.join('; '),
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-store',
});

/** They go on Node's response, so that errors and the event stream carry them too. */
export const protectiveHeaders: MiddlewareHandler<NodeEnv> = ({ env }, next) => {
  for (const [name, value] of headers) env.outgoing.setHeader(name, value);
  return next();
};

// Any port will do, since a tunnel may change it. It is the name that a page of another site cannot forge.
const loopback = /^(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/;

export const sameSiteOnly: MiddlewareHandler<NodeEnv> = async ({ env }, next) => {
  const { host = '', origin } = env.incoming.headers;
  const own = host.toLowerCase();
  if (!loopback.test(own)) return failure('forbidden', 'The Host header must name 127.0.0.1 or localhost.');
  if (origin === undefined || origin === `http://${own}`) return next();
  return failure('forbidden', 'The Origin header names another site. Only the console may call from a browser.');
};

const digest = (text: string) => createHash('sha256').update(text).digest();

export function bearerOnly(token: string): MiddlewareHandler<NodeEnv> {
  const expected = digest(token);
  return async ({ env }, next) => {
    const given = /^Bearer +(\S+)$/i.exec(env.incoming.headers.authorization ?? '')?.[1];
    if (given && timingSafeEqual(digest(given), expected)) return next();
    const how = 'Send "Authorization: Bearer TOKEN", with the token that "routeslip serve" printed.';
    const cause = given ? "That is not this server's token." : 'There is no token.';
    return failure('unauthorized', `${cause} ${how}`, { 'WWW-Authenticate': 'Bearer' });
  };
}
