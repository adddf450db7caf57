import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { Decision, Run } from '../../machines/values.ts';
import { Listing } from '../../src/web/schemas.ts';
import { chain, independent, single, unfit, workshop } from '../cli/workshop.ts';
import { project, until } from '../support/sandbox.ts';
import { serve } from './served.ts';

test('a chain waits for approval, and the reply does not wait for its steps', async () => {
  const { place, post, get, send, reaches } = await serve(workshop({ 'coder.waits': '' }));
  const submitted = await post('runs', { request: chain, constraints: ['no new dependencies'], context: 'a hint' });
  const { id, status } = Run.parse(submitted.body);
  expect([submitted.status, status, place.calls()]).toEqual([201, 'awaiting-approval', []]);

  expect(await post(`runs/${id}/approve`)).toMatchObject({ status: 200, body: { status: 'running' } });
  rmSync(place.path('coder.waits'));
  expect((await reaches(id, 'completed')).steps[2].output).toContain('result of writer');
  expect(place.calls()).toEqual(['coder', 'reviewer', 'writer']);
  expect(place.read('writer.packet')).toMatch(/a hint.*no new dependencies/s);

  expect(await (await send(`runs/${id}/steps/3/packet`)).text()).toBe(place.read('writer.packet'));
  const part = await send(`runs/${id}/steps/3/output?limit=6`);
  expect([await part.text(), Number(part.headers.get('Full-Length')) > 6]).toEqual(['result', true]);
  expect((await get(`runs/${id}?outputs=false`)).body.steps[2]).not.toHaveProperty('output');
  expect((await place.json('show', id)).status).toBe('completed');
});

test('routing and listing give plain values and run nothing', async () => {
  const { place, post, get, submit } = await serve();
  expect(Decision.parse((await post('route', { request: single })).body).steps[0].agent).toBe('reviewer');
  expect(Listing.parse((await get('agents')).body).agents).toHaveLength(3);
  expect((await get('agents?text=diffs')).body.agents.map(({ name }) => name)).toEqual(['reviewer']);
  expect((await get('runs')).body).toEqual([]);

  const waiting = await submit(chain, { session: 'a' });
  const unmatched = await submit(unfit);
  const ids = async (query) => (await get(`runs${query}`)).body.map(({ id }) => id);
  expect(await ids('')).toEqual([unmatched.id, waiting.id]);
  expect(await ids('?limit=1')).toEqual([unmatched.id]);
  expect(await ids('?session=a')).toEqual([waiting.id]);
  expect(await ids('?status=running,awaiting-approval')).toEqual([waiting.id]);
  expect(place.calls()).toEqual([]);
});

test('an edit raises the revision, and a stale approval is refused', async () => {
  const { place, post, submit, reaches } = await serve();
  const { id } = await submit(chain);
  const edited = await post(`runs/${id}/edit`, { plan: [{ agent: 'writer', task: 'only this' }] });
  expect(edited.body).toMatchObject({ revision: 2, status: 'awaiting-approval' });
  const stale = await post(`runs/${id}/approve`, { revision: 1 });
  expect([stale.status, stale.body.error.message]).toEqual([409, expect.stringContaining('stale')]);
  await post(`runs/${id}/approve`, { revision: 2 });
  await reaches(id, 'completed');
  expect(place.calls()).toEqual(['writer']);
  expect((await post(`runs/${id}/approve`)).status).toBe(409);
});

test('a failure takes retry, skip and abort; words answer nothing', async () => {
  const { place, post, submit, reaches } = await serve(workshop({ 'coder.fails': '', 'reviewer.fails': '' }));
  const { id } = await submit(chain, { yes: true });
  await reaches(id, 'awaiting-recovery');
  for (const words of ['skip it', 'yes']) expect((await submit(words)).status).toBe('no-match');
  for (const answer of ['retry', 'skip']) {
    expect((await post(`runs/${id}/${answer}`)).body.status).toBe('running');
    await reaches(id, 'awaiting-recovery');
  }
  expect((await post(`runs/${id}/abort`)).body.status).toBe('aborted');
  expect(place.calls()).toEqual(['coder', 'coder', 'reviewer']);
});

test('reject, choose, correct and the modes of approval', async () => {
  const { place, post, submit, reaches } = await serve();
  expect((await post(`runs/${(await submit(chain)).id}/reject`)).body.status).toBe('rejected');

  const { id } = await submit(unfit);
  await post(`runs/${id}/choose`, { agent: 'coder' });
  await reaches(id, 'completed');
  const redone = (await post(`runs/${id}/correct`, { agent: 'writer' })).body;
  expect(redone.id).not.toBe(id);
  await reaches(redone.id, 'completed');
  expect(place.calls()).toEqual(['coder', 'writer']);

  const both = await submit(independent);
  await post(`runs/${both.id}/approve`, { mode: 'parallel' });
  expect((await reaches(both.id, 'completed')).mode).toBe('parallel');
});

test('submits with one key make one run, whether the key is in the header or the body', async () => {
  const { place, post, get, reaches } = await serve();
  const replies = await Promise.all([
    ...[1, 2, 3].map(() => post('runs', { request: single }, { 'Idempotency-Key': 'k' })),
    post('runs', { request: single, key: 'k' }),
  ]);
  expect(new Set(replies.map(({ body }) => body.id)).size).toBe(1);
  await reaches(replies[0].body.id, 'completed');
  expect((await post('runs', { request: chain, key: 'k' })).status).toBe(409);
  expect((await post('runs', { request: single, key: 'k' }, { 'Idempotency-Key': 'other' })).status).toBe(400);
  expect((await post('runs', { request: single }, { 'Idempotency-Key': '' })).status).toBe(400);
  expect([(await get('runs')).body.length, place.calls()]).toEqual([1, ['reviewer']]);
});

test('steps past the cap queue', async () => {
  const { place, submit, reaches } = await serve(workshop({ 'reviewer.waits': '' }), ['--trust', '--concurrency', '2']);
  const runs = [await submit(single), await submit(single), await submit(single)];
  expect(runs.map(({ steps }) => steps[0].status)).toEqual(['running', 'running', 'pending']);
  await until(() => place.calls().length === 2);
  rmSync(place.path('reviewer.waits'));
  for (const { id } of runs) await reaches(id, 'completed');
  expect(place.calls()).toHaveLength(3);
});

test('bad input gets its status and its cause', async () => {
  const { send, submit, get } = await serve();
  const { id } = await submit(chain);
  const cases = [
    ['POST runs', '{"request":', 400, 'not JSON'],
    ['POST runs', Buffer.from('{"request":"caf\xe9"}', 'latin1'), 400, 'UTF-8'],
    ['POST runs', undefined, 400, 'request'],
    ['POST runs', 'null', 400, 'object'],
    ['POST runs', '{"request":7}', 400, 'request'],
    ['POST runs', '{"request":" "}', 400, 'empty'],
    ['POST runs', '{"request":"review it","budjet":1}', 400, 'budjet'],
    ['POST runs', '{"request":"review it","agent":"nobody"}', 400, 'nobody'],
    ['POST runs', JSON.stringify({ request: 'a'.repeat(4 * 1024 * 1024 + 1) }), 413, '4 MiB'],
    ['POST route', '{}', 400, 'request'],
    [`POST runs/${id}/approve`, '{"revision":"1"}', 400, 'revision'],
    [`POST runs/${id}/correct`, '{"agent":"nobody","step":1}', 400, 'nobody'],
    [`POST runs/${id}/retry`, undefined, 409, 'It can take: approve'],
    [`POST runs/${id}/constructor`, undefined, 404, 'no such path'],
    [`GET runs/${id}/approve`, undefined, 405, 'POST'],
    [`GET runs/${id}/steps/9/output`, undefined, 404, 'no step 9'],
    ['POST runs/absent/approve', undefined, 404, 'no run'],
    ['GET runs/absent', undefined, 404, 'no run'],
    ['GET runs?status=asleep', undefined, 400, 'status'],
    ['GET runs?limit=0', undefined, 400, 'limit'],
  ];
  for (const [line, body, status, cause] of cases) {
    const [method, path] = line.split(' ');
    const response = await send(path, { method, body });
    const { message } = (await response.json()).error;
    expect([line, response.status, message]).toEqual([line, status, expect.stringContaining(cause)]);
  }
  expect((await get('runs')).body).toMatchObject([{ id, status: 'awaiting-approval' }]);
  const marked = await send('route', { method: 'POST', body: `\ufeff${JSON.stringify({ request: single })}` });
  expect(marked.status).toBe(200);
});

test('the OpenAPI description names every path, and its schemas are those that the server applies', async () => {
  const { get } = await serve();
  const { body: api } = await get('openapi.json');
  const answers = ['approve', 'reject', 'edit', 'choose', 'retry', 'skip', 'abort', 'correct', 'resume'];
  expect(Object.keys(api.paths)).toEqual(
    expect.arrayContaining(['/api/route', '/api/events', ...answers.map((answer) => `/api/runs/{id}/${answer}`)]),
  );
  for (const [, name] of JSON.stringify(api).matchAll(/"\$ref":"([^"]*)"/g)) {
    expect(api.components.schemas).toHaveProperty(name.replace('#/components/schemas/', ''));
  }
  const { Run: run, Submission } = api.components.schemas;
  expect(Object.keys(run.properties)).toEqual(Object.keys(Run.shape));
  const accepts = (body) => z.fromJSONSchema(Submission).safeParse(body).success;
  expect([{ request: 'x', yes: true }, {}, { request: 'x', budjet: 1 }].map(accepts)).toEqual([true, false, false]);
  expect(api.paths['/api/runs/{id}/approve'].post).toMatchObject({
    parameters: [
      { name: 'id', in: 'path' },
      { name: 'outputs', in: 'query' },
    ],
    requestBody: { required: false },
  });
});

test('a long output arrives whole, as JSON and as text', async () => {
  const output = 'a "line" — 😀 \\ \0 é\u2028\n'.repeat(50_000);
  const agents = [{ name: 'printer', description: 'Prints a file.', run: { command: ['cat', 'long.txt'] } }];
  const { submit, reaches, send } = await serve(project({ 'agents.yaml': { agents }, 'long.txt': output }));
  const { id } = await submit('print it', { agent: 'printer' });
  expect((await reaches(id, 'completed')).steps[0].output === output).toBe(true);
  expect((await (await send(`runs/${id}/steps/1/output`)).text()) === output).toBe(true);
});
