import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { formats } from './wire-formats.ts';

/** Every string inside a value, so that a test can look for text wherever a format puts it. */
function stringsOf(value) {
  if (typeof value === 'string') return [value];
  return value && typeof value === 'object' ? Object.values(value).flatMap(stringsOf) : [];
}

/**
 * A model on loopback that speaks Anthropic Messages, OpenAI Responses, Gemini and chat completions.
 *
 * A script is a list of turns, or a function from the request to a turn or a promise of one. In a list, the turn is
 * picked by how many tool results the request holds, so that retries and side requests use none up. A turn is:
 * - a string or `{ text }`: an answer; with `cut: true`, one that ran out of tokens
 * - `{ tool, input, text? }`: a tool call
 * - `{ status, message?, headers? }`: an HTTP error
 * - `{ hang: true }`: no answer at all
 */
export async function startModel(script = ['Done.']) {
  const model = {
    script,
    /** `{ format, headers, body, tools (names offered), results (of tools), text (all strings of the body) }` */
    requests: [],
    /** Hosts that a program tried to reach through this server as its proxy. None is ever contacted. */
    outside: [],
    /** All the text that was sent to the model. */
    sent: () => model.requests.map((request) => request.text).join('\n'),
    url: '',
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };

  async function answer(incoming, response) {
    if (!incoming.url.startsWith('/')) model.outside.push(incoming.url);
    const format = formats.find(({ path }) => path.test(incoming.url.split('?')[0]));
    if (!format || incoming.method !== 'POST') return response.writeHead(404).end();
    const body = await json(incoming);
    const seen = { tools: format.tools(body), results: format.results(body), text: stringsOf(body).join('\n') };
    const request = { format: format.name, headers: incoming.headers, body, ...seen };
    const id = model.requests.push(request);
    const turn = await turnFor(model.script, request);
    if (turn.hang) return;
    if (turn.status) {
      const error = { type: 'mock_error', code: turn.status, message: turn.message ?? 'The mock refuses.' };
      response.writeHead(turn.status, { 'content-type': 'application/json', ...turn.headers });
      return response.end(JSON.stringify({ type: 'error', error }));
    }
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(format.events(turn, id, body).join(''));
  }

  const server = createServer((incoming, response) => answer(incoming, response).catch(() => response.destroy()));
  server.on('connect', (incoming, socket) => {
    model.outside.push(incoming.url);
    socket.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  model.url = `http://127.0.0.1:${server.address().port}`;
  return model;
}

async function turnFor(script, request) {
  const turn = await (Array.isArray(script) ? (script[request.results.length] ?? script.at(-1)) : script(request));
  if (typeof turn === 'string') return { text: turn };
  // OpenCode asks for a title on the side, and offers no tools with that request.
  return turn.tool && request.tools.length === 0 && !turn.unoffered ? { text: 'A title' } : turn;
}
