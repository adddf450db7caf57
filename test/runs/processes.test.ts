// Several real processes on one store, and real kill -9.
import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project, scratch, until } from '../support/sandbox.ts';
import { isRunning, planOf, statuses, workshop } from './support.ts';

const flags = ['--trust', '--json'];
const runPlan = ['run', 'do all three parts', '--plan', 'plan.json', ...flags];

async function heldAtTwo(two) {
  const shop = workshop({ 'hold-two': '' }, two);
  const { id } = (await shop.cli(runPlan)).json();
  const owner = shop.start(['approve', id, ...flags]);
  await until(() => shop.effects().includes('two'));
  const kill = async () => {
    owner.child.kill('SIGKILL');
    await owner.done;
  };
  return { shop, id, owner, kill, pid: shop.read('pid-two'), release: () => rmSync(join(shop.cwd, 'hold-two')) };
}

test('after kill -9, resume ends the leftover, asks, and repeats nothing', async () => {
  const { shop, id, kill, pid, release } = await heldAtTwo();
  await kill();
  expect(isRunning(pid)).toBe(true);
  expect((await shop.cli(['show', id, '--json'])).json()).toMatchObject({ status: 'running', orphaned: true });
  expect((await shop.cli(['retry', id, ...flags])).json().error.message).toContain(`resume ${id}`);

  const resumed = await shop.cli(['resume', id, ...flags]);
  expect([resumed.code, statuses(resumed.json())]).toEqual([3, ['done', 'failed', 'pending']]);
  expect(resumed.json().steps[1].error.kind).toBe('interrupted');
  expect([isRunning(pid), shop.effects()]).toEqual([false, ['one', 'two']]);

  release();
  expect((await shop.cli(['retry', id, ...flags])).code).toBe(0);
  expect(shop.effects()).toEqual(['one', 'two', 'two', 'three']);
});

test('an idempotent step is retried unasked, once, however many resume it', async () => {
  const { shop, id, kill, release } = await heldAtTwo({ idempotent: true });
  await kill();
  const resumes = [1, 2, 3].map(() => shop.cli(['resume', id, ...flags]));
  await until(() => shop.effects().length > 2);
  release();
  expect((await Promise.all(resumes)).map(({ code }) => code)).toContain(0);
  expect(shop.effects()).toEqual(['one', 'two', 'two', 'three']);
});

test("aborting a dead owner's run ends its leftover, and needs no trust", async () => {
  const { shop, id, kill, pid } = await heldAtTwo({ idempotent: true });
  await kill();
  expect((await shop.cli(['abort', id, '--json'])).json().status).toBe('aborted');
  expect([isRunning(pid), shop.effects()]).toEqual([false, ['one', 'two']]);
});

test('a live owner keeps its run, but an abort reaches it', async () => {
  const { shop, id, owner, pid } = await heldAtTwo();
  expect([(await shop.cli(['resume', id, ...flags])).code, isRunning(pid)]).toEqual([2, true]);
  expect((await shop.cli(['abort', id, '--json'])).json().status).toBe('aborted');
  expect([(await owner.done).code, isRunning(pid)]).toEqual([1, false]);
});

test('a correction from another process cancels the running step', async () => {
  const { shop, id, owner, pid } = await heldAtTwo();
  const corrected = await shop.cli(['correct', 'three', ...flags]);
  expect(corrected.json()).toMatchObject({ id, status: 'awaiting-approval', steps: [{}, { agent: 'three' }, {}] });
  expect([(await owner.done).code, isRunning(pid)]).toEqual([3, false]);
});

test('of simultaneous approvals from many processes exactly one wins', async () => {
  const shop = workshop();
  const { id } = (await shop.cli(runPlan)).json();
  const results = await Promise.all(Array.from({ length: 5 }, () => shop.cli(['approve', id, ...flags])));
  expect(results.map(({ code }) => code).sort()).toEqual([0, 2, 2, 2, 2]);
  expect(shop.effects()).toEqual(['one', 'two', 'three']);
});

test('processes that create the store together share it, and one session', async () => {
  const shop = workshop();
  const results = await Promise.all(Array.from({ length: 5 }, () => shop.cli(runPlan)));
  expect(results.map(({ code }) => code)).toEqual([3, 3, 3, 3, 3]);
  const runs = (await shop.cli(['runs', '--json'])).json();
  expect([runs.length, new Set(runs.map(({ session }) => session)).size]).toEqual([5, 1]);
});

test('outputs that together outgrow the heap stop the chain, and none is lost', async () => {
  const agents = [
    { name: 'loud', description: 'Loud', run: { command: ['node', '-e', "console.log('x'.repeat(2e7))"] } },
  ];
  const env = { NODE_OPTIONS: '--max-old-space-size=160', TMPDIR: scratch() };
  const { cli } = project(
    { 'agents.yaml': { agents }, 'plan.json': { steps: planOf(...Array(12).fill('loud')) } },
    env,
  );
  const { error } = (await cli([...runPlan, '--yes'])).json().steps.find((step) => step.error);
  expect([error.kind, statSync(/is in (.+)$/.exec(error.message)[1]).size]).toEqual(['limit', 2e7 + 1]);
});

test('a run whose outputs fill most of the heap can still be answered', async () => {
  const agents = [
    { name: 'loud', description: 'Loud', run: { command: ['node', '-e', "console.log('—', 'x'.repeat(1e7))"] } },
    { name: 'failing', description: 'Fails', run: { command: ['sh', '-c', 'exit 1'] } },
  ];
  const { cli } = project(
    { 'agents.yaml': { agents }, 'plan.json': { steps: planOf(...Array(5).fill('loud'), 'failing') } },
    { NODE_OPTIONS: '--max-old-space-size=160' },
  );
  const { id } = (await cli([...runPlan, '--yes'])).json();
  expect((await cli(['skip', id, '--trust'])).code).toBe(5);
});
