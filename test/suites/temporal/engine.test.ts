import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { connect as connectTo } from '../../../src/runs/temporal/connection.ts';
import { stow, unstow } from '../../../src/runs/temporal/texts.ts';
import { behavesAsAnEngine } from '../../runs/behaviour.ts';
import { coordinatorWith, isRunning, planOf, statuses, workshop } from '../../runs/support.ts';
import { project, until } from '../../support/sandbox.ts';
import { startServer, startWorker } from './cluster.ts';

let server = null;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.kill());

const connect = ({ cwd, env }) => coordinatorWith({ cwd, env, store: undefined, temporal: server.address });
const remotely = (shop, ...args) => shop.cli([...args, '--temporal', server.address, '--json']);
const runPlan = ['run', 'do all three parts', '--plan', 'plan.json'];

describe('the behaviour of any engine', () => {
  behavesAsAnEngine(async (shop) => {
    await startWorker(shop, server.address);
    return connect(shop);
  });
});

test('outputs that only together pass the limit of a payload are stored apart', async () => {
  const outputs = Array.from({ length: 100 }, (_, at) => ({
    step: at + 1,
    agent: 'one',
    text: `${at}${'語'.repeat(8000)}`,
  }));
  const client = await connectTo(server.address, {});
  onTestFinished(() => client.connection.close());
  const stowed = await stow(client, 'many', outputs);
  expect(Buffer.byteLength(JSON.stringify(stowed))).toBeLessThan(1e6);
  expect(await unstow(client, stowed)).toEqual(outputs);
});

test('a chain over two workers survives the kill of a worker and then of the server', async () => {
  const [client, first, second] = [workshop(), workshop({ 'hold-three': '' }), workshop({ 'hold-two': '' })];
  const [, doomed] = await Promise.all([
    startWorker(first, server.address, '--only', 'one,three'),
    startWorker(second, server.address, '--only', 'two'),
  ]);
  const running = remotely(client, ...runPlan, '--yes');
  await until(() => second.effects().length > 0);
  const leftover = second.read('pid-two');
  await doomed.stop('SIGKILL');

  const stopped = await running;
  const { id, steps } = stopped.json();
  expect([stopped.code, steps[1].error.kind, isRunning(leftover)]).toEqual([3, 'interrupted', true]);
  rmSync(join(second.cwd, 'hold-two'), { force: true });
  await startWorker(second, server.address, '--only', 'two');
  expect(second.effects()).toEqual(['two']);

  const retrying = remotely(client, 'retry', id);
  await until(() => first.effects().includes('three'));
  await server.kill();
  rmSync(join(first.cwd, 'hold-three'));
  await server.start();

  // If the server was away for longer than the heartbeat allows, the step is asked about. It is never run again.
  const { status, steps: after } = (await retrying).json();
  expect(status === 'completed' || after[2].error.kind === 'interrupted').toBe(true);
  expect([client.effects(), first.effects(), second.effects()]).toEqual([[], ['one', 'three'], ['two', 'two']]);
  expect(first.read('packet-three')).toContain('result of two');
});

test("a new worker ends a dead one's leftover, and only an idempotent step then runs again", async () => {
  const shop = workshop({ 'hold-two': '' }, { idempotent: true });
  const doomed = await startWorker(shop, server.address);
  const running = remotely(shop, ...runPlan, '--yes');
  await until(() => shop.effects().includes('two'));
  const leftover = shop.read('pid-two');
  await doomed.stop('SIGKILL');
  await startWorker(shop, server.address);
  expect(isRunning(leftover)).toBe(false);
  rmSync(join(shop.cwd, 'hold-two'));
  expect((await running).json().steps.map(({ attempts }) => attempts)).toEqual([1, 2, 1]);
  expect(shop.effects()).toEqual(['one', 'two', 'two', 'three']);
});

test('a step with no worker says so, and a run can be shown with no worker at all', async () => {
  const shop = workshop();
  const worker = await startWorker(shop, server.address, '--only', 'one');
  const run = (await remotely(shop, ...runPlan, '--yes')).json();
  expect(run.steps[1]).toMatchObject({
    attempts: 0,
    error: { message: expect.stringContaining('No worker serves two') },
  });
  expect((await worker.stop('SIGTERM')).code).toBe(0);
  expect((await remotely(shop, 'show', run.id)).json()).toEqual(run);
  expect((await remotely(shop, 'runs')).json().map(({ id }) => id)).toContain(run.id);
  expect((await shop.cli(['runs', '--json'])).json()).toEqual([]);
});

test("a request and an output past Temporal's payload limit arrive whole", async () => {
  const agent = (name, script) => ({ name, description: name, run: { command: ['node', '-e', script] } });
  const measure = `const { readFileSync } = require('fs'); const packet = readFileSync(0, 'utf8');
    console.log(packet.length > 3e6, readFileSync(/ in (\\S+)$/m.exec(packet)[1]).length)`;
  const shop = project({
    'agents.yaml': { agents: [agent('big', `console.log('é'.repeat(6e6))`), agent('count', measure)] },
  });
  await startWorker(shop, server.address);
  const request = 'word '.repeat(700_000);
  const run = await (await connect(shop)).submit(request, { plan: planOf('big', 'count'), yes: true });
  expect(run.request === request && run.steps[0].output === `${'é'.repeat(6e6)}\n`).toBe(true);
  expect(run.steps[1].output).toBe('true 12000001\n');
});

test('Ctrl-C at the client cancels the step on the worker, and others hear of the change', async () => {
  const shop = workshop({ 'hold-two': '' });
  await startWorker(shop, server.address);
  const watcher = await connect(shop);
  const { cursor } = await watcher.changes();
  const client = shop.start([...runPlan, '--yes', '--temporal', server.address, '--json']);
  await until(() => shop.effects().includes('two'));
  client.child.kill('SIGINT');
  const run = (await client.done).json();
  expect([statuses(run), run.steps[1].error.kind]).toEqual([['done', 'failed', 'pending'], 'cancelled']);
  expect(isRunning(shop.read('pid-two'))).toBe(false);
  await until(async () => (await watcher.changes(cursor)).runs.includes(run.id));

  await watcher.abort(run.id);
  await until(async () => (await watcher.prune(0)) > 0 && (await remotely(shop, 'show', run.id)).code === 2, 90_000);
});

test('a worker needs trust, and a client names a server that is not there', async () => {
  const shop = workshop();
  expect(await shop.cli(['worker', '--temporal', server.address])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('trust'),
  });
  await server.kill();
  expect((await remotely(shop, 'runs')).json().error.message).toContain(`Cannot use Temporal at ${server.address}`);
});
