import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { connect } from '../../../src/runs/temporal/connection.ts';
import { coordinatorWith, workshop } from '../../runs/support.ts';
import { until } from '../../support/sandbox.ts';
import { startServer, startWorker } from './cluster.ts';

/** A server of the test's own, so that no other test's worker has been seen on it. */
async function cluster() {
  const { address, kill } = await startServer();
  onTestFinished(kill);
  const start = (shop, ...args) => shop.start([...args, '--temporal', address, '--json']);
  return { address, start, ask: async (...args) => (await start(...args).done).json() };
}

async function killDuringTwo(worker, shop) {
  await until(() => shop.effects().includes('two'));
  await worker.stop('SIGKILL');
  rmSync(join(shop.cwd, 'hold-two'));
}

const runPlan = ['run', 'do all three parts', '--plan', 'plan.json'];
const runTwo = ['run', 'do the part', '--agent', 'two'];

test('an answer that no worker took is not applied when one starts', async () => {
  const { address, ask } = await cluster();
  const shop = workshop();
  const { id } = await ask(shop, ...runPlan);
  expect((await ask(shop, 'approve', id)).error.message).toContain('has not taken the answer');
  await startWorker(shop, address);
  expect([(await ask(shop, 'reject', id)).status, shop.effects()]).toEqual(['rejected', []]);
});

test.each([
  { idempotent: false, status: 'awaiting-recovery', again: [] },
  { idempotent: true, status: 'completed', again: ['two'] },
])("a dead worker's own word decides on a repeat: idempotent $idempotent", async ({ idempotent, status, again }) => {
  const { address, ask } = await cluster();
  const [client, spare] = [workshop({}, { idempotent: true }), workshop()];
  const doomed = workshop({ 'hold-two': '' }, { idempotent });
  const worker = await startWorker(doomed, address);
  const running = ask(client, ...runTwo);
  await killDuringTwo(worker, doomed);
  await startWorker(spare, address);
  expect([(await running).status, spare.effects()]).toEqual([status, again]);
});

test('a client gives up when the last worker has died, whatever is recorded after that', async () => {
  const { address, start } = await cluster();
  const shop = workshop({ 'hold-two': '' });
  const worker = await startWorker(shop, address);
  const client = start(shop, ...runTwo);
  onTestFinished(() => client.child.kill('SIGKILL'));
  await killDuringTwo(worker, shop);
  client.child.kill('SIGINT');
  expect((await client.done).json().error.message).toContain('No worker is connected');
});

/** A client whose clock is off by this many hours. */
function skewed(hours) {
  const clock = `
    const Real = Date;
    globalThis.Date = class extends Real {
      constructor(...given) { super(...(given.length > 0 ? given : [Date.now()])); }
      static now() { return Real.now() + ${hours} * 36e5; }
    };
    Object.defineProperty(performance, 'timeOrigin', { value: performance.timeOrigin + ${hours} * 36e5 });`;
  const client = workshop({ 'clock.cjs': clock });
  Object.assign(client.env, { NODE_OPTIONS: '--require ./clock.cjs', ROUTESLIP_SESSION: 'shared' });
  return client;
}

test('clients whose clocks disagree can answer in turn, and agree on the last run', async () => {
  const { address, ask } = await cluster();
  await startWorker(workshop({ 'fail-two': '' }), address);
  const [ahead, behind] = [skewed(1), skewed(-1)];
  const { id } = await ask(ahead, ...runPlan);
  expect(await ask(behind, 'approve', id)).toMatchObject({ status: 'awaiting-recovery' });
  expect(await ask(ahead, 'retry', id)).toMatchObject({ status: 'awaiting-recovery' });
  expect(await ask(behind, 'skip', id)).toMatchObject({ status: 'partial' });

  const later = await ask(behind, ...runPlan);
  const listed = async () => (await ask(ahead, 'runs')).map((run) => run.id);
  await until(async () => (await listed()).length === 2);
  expect(await listed()).toEqual([later.id, id]);
});

/** A coordinator in this process, whose clock is then off by this many hours. */
function skewedHere(address, hours) {
  const { now } = Date;
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => now() + hours * 36e5);
  onTestFinished(() => clock.mockRestore());
  const { cwd, env } = workshop();
  return coordinatorWith({ cwd, env, temporal: address });
}

test('an answer that another overtook is refused, whatever their clocks say', async () => {
  const { address, ask } = await cluster();
  await startWorker(workshop({ 'fail-two': '' }), address);
  const { id } = await ask(workshop(), ...runPlan, '--yes');
  const coordinator = await skewedHere(address, 1);
  const givenAt = Date.now();
  await ask(skewed(-1), 'retry', id);
  await expect(coordinator.skip(id, { givenAt })).rejects.toThrow('another answer');
  expect((await coordinator.skip(id, { givenAt: Date.now() })).status).toBe('partial');
});

test("a client whose clock is ahead of the server's hears of a run that has ended", async () => {
  const { address, ask } = await cluster();
  await startWorker(workshop(), address);
  const coordinator = await skewedHere(address, 1);
  const { cursor } = await coordinator.changes();
  const { id } = await ask(workshop(), ...runTwo);
  const client = await connect(address, {});
  onTestFinished(() => client.connection.close());
  await until(async () => (await client.workflow.count("ExecutionStatus = 'Completed'")).count === 1);
  expect(await until(async () => (await coordinator.changes(cursor)).runs[0])).toBe(id);
});
