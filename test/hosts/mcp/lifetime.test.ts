import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { agent, chain, single, workshop } from '../../cli/workshop.ts';
import { until } from '../../support/sandbox.ts';
import { connect } from './client.ts';

test('a chain reports its steps, again and again while one lasts', async () => {
  const place = workshop({ 'reviewer.waits': '' });
  const { value } = await connect(place);
  const { id: run } = await value('route_agent', { taskDescription: chain });
  const notes = [];
  const done = value('answer_run', { run, answer: 'approve' }, { onprogress: (note) => notes.push(note) });
  await until(() => notes.filter(({ message }) => message === `Run ${run}: step 2 of 3, reviewer`).length > 1);
  rmSync(place.path('reviewer.waits'));
  expect((await done).status).toBe('completed');
  expect(notes.map(({ progress }) => progress)).toEqual(notes.map((_, at) => at + 1));
});

test('a run outlives a request that is given up, and get_run finds it', async () => {
  const place = workshop({ 'reviewer.waits': '' });
  const { value } = await connect(place);
  const request = new AbortController();
  const given = value('route_agent', { taskDescription: single }, { signal: request.signal });
  await until(() => place.calls().length);
  request.abort();
  await expect(given).rejects.toThrow();
  expect((await value('get_run', { run: 'last' })).status).toBe('running');
  rmSync(place.path('reviewer.waits'));
  expect((await value('get_run', { run: 'last', wait: 50 })).status).toBe('completed');
  expect(place.calls()).toEqual(['reviewer']);
});

test('a call gives the running run when its wait is over, and abort stops it', async () => {
  const { call, value } = await connect(workshop({ 'reviewer.waits': '' }));
  const { value: run, text } = await call('route_agent', { taskDescription: single, wait: 0.1 });
  expect(run.status).toBe('running');
  expect(text).toContain(`get_run {"run":"${run.id}","wait":50}`);
  expect((await value('answer_run', { run: run.id, answer: 'abort' })).status).toBe('aborted');
});

async function busyServer() {
  const name = `slow-${Math.random().toString(36).slice(2)}`;
  const place = workshop({ [`${name}.waits`]: '' }, { agents: [agent(name, 'Reviews.', ['review'])] });
  const host = await connect(place);
  const { id } = await host.value('route_agent', { taskDescription: single, wait: 0 });
  await until(() => place.calls().length);
  const isWorking = () => execFileSync('ps', ['-A', '-o', 'args'], { encoding: 'utf8' }).includes(`.cjs ${name}`);
  expect(isWorking()).toBe(true);
  const closed = new Promise((resolve) => {
    host.client.onclose = resolve;
  });
  return { ...host, place, name, id, isWorking, closed };
}

test.each([
  ['closes stdin', ({ client }) => client.close()],
  ['sends SIGTERM', ({ transport }) => process.kill(transport.pid, 'SIGTERM')],
  ['sends SIGINT', ({ transport }) => process.kill(transport.pid, 'SIGINT')],
])('when the host %s, the step is cancelled and the server ends', async (_, leave) => {
  const server = await busyServer();
  await leave(server);
  await server.closed;
  expect(server.isWorking()).toBe(false);
  const run = await server.place.json('show', server.id);
  expect(run).toMatchObject({ status: 'awaiting-recovery', steps: [{ error: { kind: 'cancelled' } }] });
});

test('retry picks up a run whose server was killed', async () => {
  const { place, transport, closed, id, name } = await busyServer();
  process.kill(transport.pid, 'SIGKILL');
  await closed;
  const { value } = await connect(place);
  expect((await value('get_run', { run: id, wait: 50 })).orphaned).toBe(true);
  rmSync(place.path(`${name}.waits`));
  expect(await value('answer_run', { run: id, answer: 'retry' })).toMatchObject({
    status: 'completed',
    steps: [{ attempts: 2 }],
  });
});

test('the server ends by itself when stdin does, and has written nothing unasked', async () => {
  expect(await workshop().cli(['mcp'])).toMatchObject({ code: 0, stdout: '', stderr: '' });
});
