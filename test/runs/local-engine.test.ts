import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { until, writeFiles } from '../support/sandbox.ts';
import { behavesAsAnEngine } from './behaviour.ts';
import { coordinatorWith, planOf, statuses, workerAgent, workshop } from './support.ts';

const open = ({ cwd, env }, rest) => coordinatorWith({ cwd, env, store: undefined, ...rest });

behavesAsAnEngine(open);

test('an interrupt cancels the step and asks, whatever the failure policy', async () => {
  const shop = workshop({ 'hold-two': '' });
  const coordinator = await open(shop);
  const running = coordinator.submit('go', { plan: planOf('one', 'two', 'three'), yes: true, onFailure: 'skip' });
  await until(() => shop.effects().includes('two'));
  coordinator.interrupt();
  expect(await running).toMatchObject({
    status: 'awaiting-recovery',
    steps: [{}, { error: { kind: 'cancelled' } }, {}],
  });
});

test('steps past the cap queue, and a queued run survives a restart', async () => {
  const shop = workshop({ 'hold-one': '' });
  const first = await open(shop, { concurrency: 1 });
  await first.submit('hold the slot', { agent: 'one', wait: false });
  const queued = await first.submit('wait for it', { agent: 'two', wait: false });
  expect([queued.status, statuses(queued)]).toEqual(['running', ['pending']]);
  await until(() => shop.effects().length > 0);
  await first.close();

  const second = await open(shop);
  expect((await second.get(queued.id)).orphaned).toBe(true);
  expect((await second.resume(queued.id)).status).toBe('completed');
  expect(shop.effects()).toEqual(['one', 'two']);
});

test('many chains share a few slots, and each step runs once', async () => {
  let now = 0;
  let most = 0;
  const calls = [];
  const run = async ({ task }) => {
    most = Math.max(most, ++now);
    await new Promise(setImmediate);
    now--;
    calls.push(task);
    return task;
  };
  const coordinator = await coordinatorWith({ agents: [{ name: 'a', description: 'A', run }], concurrency: 3 });
  const chain = (n) => [1, 2, 3].map((step) => ({ agent: 'a', task: `${n}.${step}` }));
  const runs = await Promise.all(
    Array.from({ length: 40 }, (_, n) => coordinator.submit('go', { plan: chain(n), yes: true })),
  );
  expect(new Set(runs.map(({ status }) => status))).toEqual(new Set(['completed']));
  expect([calls.length, new Set(calls).size, most]).toEqual([120, 120, 3]);
});

test('a step that rewrites agents.yaml does not change what the next step runs', async () => {
  const shop = workshop({ 'hold-one': '' });
  const running = (await open(shop)).submit('go', { plan: planOf('one', 'two'), yes: true });
  await until(() => shop.effects().length > 0);
  writeFiles(shop.cwd, { 'agents.yaml': { agents: [{ ...workerAgent('swapped'), name: 'two' }] } });
  rmSync(join(shop.cwd, 'hold-one'));
  await running;
  expect(shop.effects()).toEqual(['one', 'two']);
});

test('changes made through one coordinator are seen through another', async () => {
  const shop = workshop();
  const [writer, reader] = [await open(shop), await open(shop)];
  const { cursor } = await reader.changes();
  const { id } = await writer.submit('go', { agent: 'one' });
  const seen = await reader.changes(cursor);
  expect([seen.runs, (await reader.changes(seen.cursor)).runs]).toEqual([[id], []]);

  await writer.prune(0);
  const next = await writer.submit('go again', { agent: 'one' });
  expect((await reader.changes(seen.cursor)).runs).toEqual([next.id]);
});

test('a run can be answered after the clock is set back', async () => {
  const coordinator = await open(workshop());
  const { id } = await coordinator.submit('go', { plan: planOf('one', 'two') });
  const { now } = Date;
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => now() - 36e5);
  onTestFinished(() => clock.mockRestore());
  expect((await coordinator.approve(id, { givenAt: Date.now() })).status).toBe('completed');
});
