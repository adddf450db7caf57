import { readFile } from 'node:fs/promises';
import { Hono } from 'hono';
import type { Coordinator } from '../runs/api.ts';
import { packaged } from '../support/paths.ts';
import { endpoints } from './endpoints.ts';
import { failure, failureFrom } from './errors.ts';
import { Feed } from './feed.ts';
import { bearerOnly, type NodeEnv, protectiveHeaders, sameSiteOnly } from './guards.ts';

/** The console. It holds no data, and is all that can be had without the token. */
const assets = [
  { path: '/', file: 'index.html', type: 'text/html' },
  { path: '/console.js', file: 'console.js', type: 'text/javascript' },
  { path: '/console.css', file: 'console.css', type: 'text/css' },
  { path: '/icon.svg', file: 'icon.svg', type: 'image/svg+xml' },
];

export function createApp(coordinator: Coordinator, token: string): Hono<NodeEnv> {
  const services = { coordinator, feed: new Feed(coordinator) };
  const app = new Hono<NodeEnv>();
  app.use(protectiveHeaders, sameSiteOnly);
  for (const { path, file, type } of assets) {
    const headers = { 'Content-Type': `${type}; charset=utf-8` };
    app.get(path, async () => new Response(await readFile(packaged(`dist/console/${file}`)), { headers }));
  }

  app.use(bearerOnly(token));
  for (const { method, path, respond } of endpoints) app[method](path, (context) => respond(context, services));
  for (const path of new Set(endpoints.map(({ path }) => path))) {
    const methods = endpoints.filter((other) => other.path === path).map(({ method }) => method.toUpperCase());
    app.all(path, () => failure('method', `This path takes ${methods.join(' or ')}.`, { Allow: methods.join(', ') }));
  }
  app.notFound(() => failure('unknown', 'There is no such path. /api/openapi.json lists them.'));
  app.onError(failureFrom);
  return app;
}
