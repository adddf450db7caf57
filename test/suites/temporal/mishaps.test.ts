import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { workshop } from '../../runs/support.ts';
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

const anHourBehind = `
const Real = Date;
globalThis.Date = class extends Real {
  constructor(...given) { super(...(given.length > 0 ? given : [Date.now()])); }
  static now() { return Real.now() - 36e5; }
};
Object.defineProperty(performance, 'timeOrigin', { value: performance.timeOrigin - 36e5 });`;

test("a client whose clock is behind the server's can answer twice", async () => {
  const { address, ask } = await cluster();
  await startWorker(workshop({ 'fail-two': '' }), address);
  const client = workshop({ 'clock.cjs': anHourBehind });
  client.env.NODE_OPTIONS = '--require ./clock.cjs';
  const { id } = await ask(client, ...runPlan);
  expect(await ask(client, 'approve', id)).toMatchObject({ status: 'awaiting-recovery' });
  expect(await ask(client, 'skip', id)).toMatchObject({ status: 'partial' });
});
