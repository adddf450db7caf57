import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { Coordinator } from '../runs/api.ts';
import { messageOf, RouteslipError } from '../support/errors.ts';
import { createApp } from './app.ts';

export interface Server {
  /** The origin, with no path. */
  url: string;
  token: string;
  /** Stops listening and drops every connection. The coordinator stays open. */
  close(): void;
}

const host = '127.0.0.1';

export async function startServer(
  coordinator: Coordinator,
  options: { port: number; token?: string },
): Promise<Server> {
  const { port, token = randomBytes(32).toString('base64url') } = options;
  // Runners in this process use the global Request and Response too, so those stay Node's own.
  const listener = getRequestListener(createApp(coordinator, token).fetch, { overrideGlobalObjects: false });
  const server = createServer({ keepAliveTimeout: 60_000 }, listener);
  try {
    await once(server.listen({ port, host, backlog: 4096 }), 'listening');
  } catch (cause) {
    const why = (cause as NodeJS.ErrnoException).code === 'EADDRINUSE' ? 'it is in use' : messageOf(cause);
    throw new RouteslipError('usage', `Cannot listen on port ${port}: ${why}. Give another --port; 0 picks one.`);
  }
  return {
    url: `http://${host}:${(server.address() as AddressInfo).port}`,
    token,
    close: () => server.close().closeAllConnections(),
  };
}
