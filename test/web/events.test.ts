import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { get } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { createCoordinator } from '../../src/runs/coordinator.ts';
import { startServer } from '../../src/web/server.ts';
import { agent, chain, single, workshop } from '../cli/workshop.ts';
import { cleanEnv, until } from '../support/sandbox.ts';
import { serve } from './served.ts';

const runIs =
  (id, status) =>
  ({ event, data }) =>
    event === 'run' && data.id === id && data.status === status;

test('the stream shows a run as it goes, and its output to a client that comes late', async () => {
  const { place, follow, submit } = await serve(workshop({ 'reviewer.waits': '' }));
  const early = await follow();
  const { id } = await submit(single);
  await early.next(runIs(id, 'running'));
  const piece = { run: id, step: 1, offset: 0, text: 'reviewer is working' };
  for (const stream of [early, await follow()]) {
    expect((await stream.next(({ event }) => event === 'output')).data).toEqual(piece);
  }
  rmSync(place.path('reviewer.waits'));
  expect((await early.next(runIs(id, 'completed'))).data.steps[0]).not.toHaveProperty('output');
});

test('it shows what other processes do, and resumes across a restart with only what was missed', async () => {
  const first = await serve();
  const { place } = first;
  const before = await first.follow();
  const seen = await place.json('run', chain);
  const { id: lastEventId } = await before.next(runIs(seen.id, 'awaiting-approval'));
  expect((await first.stop()).code).toBe(0);

  const missed = [await place.json('run', single), await place.json('run', single)];
  const second = await serve(place);
  const after = await second.follow(lastEventId);
  await after.next(runIs(missed[1].id, 'completed'));
  const events = after.events.filter(({ event }) => event === 'run');
  expect(events.map(({ data }) => data.id)).toEqual(missed.map(({ id }) => id));
  await (await second.follow(events[0].id)).next(runIs(missed[1].id, 'completed'));

  const lost = await second.follow('not a cursor');
  await lost.next(runIs((await second.submit(chain)).id, 'awaiting-approval'));
});

test('a client that stops reading is not queued for, and then catches up', async () => {
  const agents = [{ name: 'echo', description: 'Answers.', run: async () => 'done' }];
  const coordinator = await createCoordinator({ agents, store: ':memory:', env: cleanEnv() });
  let reads = 0;
  const counting = { ...coordinator, get: (...given) => ++reads && coordinator.get(...given) };
  const { url, token, close } = await startServer(counting, { port: 0 });
  const [response] = await once(
    get(new URL('/api/events', url), { headers: { Authorization: `Bearer ${token}` } }),
    'response',
  );

  const total = 60;
  const plan = [{ agent: 'echo', task: 'x'.repeat(1024 * 1024) }];
  for (let count = 0; count < total; count++) await coordinator.submit('answer', { plan });
  await until(() => reads > 0);
  await sleep(500);
  expect(reads).toBeLessThan(total / 2);

  response.on('error', () => {}).resume();
  await until(() => reads >= total);
  close();
  await coordinator.close();
});

test('after a crash it picks up its runs: a queued one goes on, and a cut step asks unless it is idempotent', async () => {
  const agents = [
    agent('reviewer', 'Reviews diffs.', ['review']),
    agent('writer', 'Writes documentation.', ['document'], { idempotent: true }),
    agent('coder', 'Implements features.', ['implement']),
  ];
  const place = workshop({ 'reviewer.waits': '', 'writer.waits': '' }, { agents });
  const first = await serve(place, ['--trust', '--concurrency', '2']);
  const cut = await first.submit(single);
  const repeatable = await first.submit('document the parser');
  const queued = await first.submit('implement the parser');
  await until(() => place.calls().length === 2);
  await first.stop('SIGKILL');

  const second = await serve(place);
  rmSync(place.path('writer.waits'));
  expect((await second.reaches(cut.id, 'awaiting-recovery')).steps[0].error.kind).toBe('interrupted');
  for (const { id } of [repeatable, queued]) await second.reaches(id, 'completed');
  expect(place.calls().sort()).toEqual(['coder', 'reviewer', 'writer', 'writer']);
});

test('a signal cancels the running step, ends the streams and exits 0', async () => {
  const { place, submit, follow, stop } = await serve(workshop({ 'reviewer.waits': '' }));
  const stream = await follow();
  const { id } = await submit(single);
  await stream.next(({ event }) => event === 'output');
  const { code, stdout } = await stop('SIGINT');
  expect([code, stdout.trim().split('\n').length]).toEqual([0, 1]);
  expect(await place.json('show', id)).toMatchObject({
    status: 'awaiting-recovery',
    steps: [{ error: { kind: 'cancelled' } }],
  });
});
