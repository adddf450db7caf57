import { batchesOf } from '../../src/web/console/frames.ts';
import { until } from '../support/sandbox.ts';

/** The events of a stream, each as `{ id, event, data }`. */
async function* eventsOf(response) {
  for await (const frames of batchesOf(response)) {
    for (const frame of frames) {
      const fields = Object.fromEntries(frame.split('\n').map((line) => line.split(/: (.*)/s, 2)));
      if (fields.data) yield { id: fields.id, event: fields.event, data: JSON.parse(fields.data) };
    }
  }
}

/** Starts a real `routeslip serve` in a project, and gives a client for it. */
export async function startServing(place, args, options) {
  const server = place.start(['serve', '--port', '0', '--json', ...args], options);
  function stop(signal = 'SIGTERM') {
    server.child.kill(signal);
    return server.done;
  }
  await until(() => server.seen.stdout.includes('\n') || server.child.exitCode !== null);
  const { url, token, error } = JSON.parse(server.seen.stdout);
  if (error) throw new Error(error.message);

  const send = (path, { headers, ...init } = {}) =>
    fetch(new URL(`/api/${path}`, url), { ...init, headers: { Authorization: `Bearer ${token}`, ...headers } });
  const read = async (response) => ({ status: response.status, body: await response.json() });
  const get = async (path) => read(await send(path));
  const post = async (path, body, headers) =>
    read(await send(path, { method: 'POST', body: JSON.stringify(body), headers }));

  async function follow(lastEventId) {
    const leaving = new AbortController();
    const headers = lastEventId ? { 'Last-Event-ID': lastEventId } : {};
    const response = await send('events', { headers, signal: leaving.signal });
    const events = [];
    (async () => {
      for await (const event of eventsOf(response)) events.push(event);
    })().catch(() => {});
    const next = (test) => until(() => events.find(test));
    await next(({ event }) => event === 'ready');
    return { events, next, leave: () => leaving.abort() };
  }

  const reaches = (id, status) =>
    until(async () => {
      const { body } = await get(`runs/${id}`);
      return body.status === status && body;
    });

  async function submit(request, more) {
    const { body } = await post('runs', { request, ...more });
    if (body.error) throw new Error(`${body.error.code}: ${body.error.message}`);
    return body;
  }

  return {
    ...server,
    place,
    url,
    link: `${url}/#token=${token}`,
    token,
    stop,
    send,
    get,
    post,
    follow,
    reaches,
    submit,
  };
}
