import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/**
 * A loopback server for the length of one test. `answer` gives `{ status, headers, body }`, where a body that is not
 * text is sent as JSON, or nothing, to leave the request hanging.
 */
export async function serve(answer) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const body = await text(incoming);
    const { method, url, headers } = incoming;
    const request = { method, url, headers, body, json: body && JSON.parse(body), at: Date.now() };
    requests.push(request);
    const reply = await answer(request, response);
    if (!reply) return;
    const isText = typeof reply.body === 'string';
    response.writeHead(reply.status ?? 200, {
      'content-type': isText ? 'text/plain' : 'application/json',
      ...reply.headers,
    });
    response.end(isText ? reply.body : JSON.stringify(reply.body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  onTestFinished(close);
  const received = () => requests.map(({ url, body }) => url + body).join('\n');
  return { url: `http://127.0.0.1:${server.address().port}`, requests, received, close };
}
