// What every engine must do. `open(shop)` gives a coordinator whose steps are done by the agents of that workshop.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { until, writeFiles } from '../support/sandbox.ts';
import { isRunning, planOf, statuses, workerAgent, workshop } from './support.ts';

const plan = planOf('one', 'two', 'three');

export function behavesAsAnEngine(open) {
  async function setUp(files, options = { yes: true }) {
    const shop = workshop(files);
    const coordinator = await open(shop);
    const run = await coordinator.submit('do all three parts', { plan, ...options });
    return { shop, coordinator, run };
  }

  test('a chain waits for approval, then runs in order and hands each output on', async () => {
    const given = { constraints: ['be brief'], files: ['notes.md'], context: 'we spoke of this' };
    const { shop, coordinator, run } = await setUp({}, given);
    expect([run.status, shop.effects()]).toEqual(['awaiting-approval', []]);

    const done = await coordinator.approve(run.id, { revision: run.revision });
    expect([done.status, shop.effects()]).toEqual(['completed', ['one', 'two', 'three']]);
    expect(done.steps[2].output).toContain('result of three');
    for (const part of ['do all three parts', '3 of 3', 'result of two', 'be brief', 'notes.md', 'we spoke of this']) {
      expect(shop.read('packet-three')).toContain(part);
    }
    expect(await coordinator.get(run.id)).toEqual(done);
  });

  test('a rejected plan runs nothing and takes no more answers', async () => {
    const { shop, coordinator, run } = await setUp({}, {});
    expect((await coordinator.reject(run.id)).status).toBe('rejected');
    await expect(coordinator.approve(run.id)).rejects.toMatchObject({ code: 'refused' });
    expect(shop.effects()).toEqual([]);
  });

  test('an edit makes the old revision stale, and the edited plan runs as given', async () => {
    const { shop, coordinator, run } = await setUp({}, {});
    const edited = await coordinator.answer(run.id, 'edit', { plan: planOf('three', 'one') });
    await expect(coordinator.approve(run.id, { revision: run.revision })).rejects.toThrow('stale');
    await coordinator.approve(run.id, { revision: edited.revision });
    expect(shop.effects()).toEqual(['three', 'one']);
  });

  test('a failure stops the chain; a retry carries the error and repeats only that step', async () => {
    const { shop, coordinator, run } = await setUp({ 'fail-two': '' });
    expect([run.status, statuses(run)]).toEqual(['awaiting-recovery', ['done', 'failed', 'pending']]);
    expect(run.steps[1].error).toMatchObject({ kind: 'exit', message: expect.stringContaining('two broke') });

    rmSync(join(shop.cwd, 'fail-two'));
    const done = await coordinator.retry(run.id);
    expect(done.steps.map(({ attempts }) => attempts)).toEqual([1, 2, 1]);
    expect(done.steps[1].error).toBeUndefined();
    expect(shop.effects()).toEqual(['one', 'two', 'two', 'three']);
    expect(shop.read('packet-two')).toContain('two broke');
  });

  test('a retry reads agents.yaml afresh', async () => {
    const { shop, coordinator, run } = await setUp({ 'fail-two': '' });
    const mended = { ...workerAgent('mended'), name: 'two' };
    writeFiles(shop.cwd, {
      'agents.yaml': { discover: false, agents: [workerAgent('one'), mended, workerAgent('three')] },
    });
    expect((await coordinator.retry(run.id)).status).toBe('completed');
    expect(shop.effects()).toEqual(['one', 'two', 'mended', 'three']);
  });

  test('a skip passes on the last good output and ends as partial', async () => {
    const { shop, coordinator, run } = await setUp({ 'fail-two': '' });
    const done = await coordinator.skip(run.id);
    expect([done.status, statuses(done)]).toEqual(['partial', ['done', 'skipped', 'done']]);
    expect(shop.read('packet-three')).toMatch(/result of one/);
    expect(shop.read('packet-three')).toMatch(/skipped/);
  });

  test.each([
    ['abort', 'aborted', ['one', 'two']],
    ['skip', 'partial', ['one', 'two', 'three']],
  ])('on failure: %s', async (onFailure, status, effects) => {
    const { shop, run } = await setUp({ 'fail-two': '' }, { yes: true, onFailure });
    expect([run.status, shop.effects()]).toEqual([status, effects]);
  });

  test('of simultaneous approvals exactly one wins', async () => {
    const { shop, coordinator, run } = await setUp({}, {});
    const results = await Promise.allSettled(Array.from({ length: 5 }, () => coordinator.approve(run.id)));
    expect(results.map((result) => result.reason?.code ?? 'won').sort()).toEqual([...Array(4).fill('refused'), 'won']);
    expect(shop.effects()).toEqual(['one', 'two', 'three']);
  });

  test('an abort ends the running step', async () => {
    const { shop, coordinator, run } = await setUp({ 'hold-two': '' }, { yes: true, wait: false });
    await until(() => shop.effects().includes('two'));
    const done = await coordinator.abort(run.id);
    expect([done.status, statuses(done)]).toEqual(['aborted', ['done', 'failed', 'pending']]);
    expect(done.steps[1].error.kind).toBe('cancelled');
    expect(isRunning(shop.read('pid-two'))).toBe(false);
  });

  test('correcting a running step cancels it, asks again and repeats nothing', async () => {
    const { shop, coordinator, run } = await setUp({ 'hold-two': '' }, { yes: true, wait: false });
    await until(() => shop.effects().includes('two'));
    const corrected = (await coordinator.correct('three', { run: run.id })).run;
    expect(corrected).toMatchObject({ id: run.id, status: 'awaiting-approval', revision: run.revision + 1 });
    expect(isRunning(shop.read('pid-two'))).toBe(false);

    const whole = corrected.steps.map(({ agent, task }) => ({ agent, task }));
    expect((await coordinator.approve(run.id, { plan: whole })).status).toBe('completed');
    expect(shop.effects()).toEqual(['one', 'two', 'three', 'three']);
  });

  test('correcting a finished chain needs a step, and runs only that', async () => {
    const { shop, coordinator, run } = await setUp();
    await expect(coordinator.correct('three', { run: run.id })).rejects.toThrow('Say which one, with "step".');
    const redone = (await coordinator.correct('three', { run: run.id, step: 2 })).run;
    expect(redone).toMatchObject({ status: 'completed', steps: [{ agent: 'three', task: 'do the two part' }] });
    expect(redone.id).not.toBe(run.id);
    expect(shop.effects()).toEqual(['one', 'two', 'three', 'three']);
    expect(shop.read('packet-three')).toContain('result of one');
  });

  test('a corrected step is given all that the steps before it left, and so is its own correction', async () => {
    const steps = planOf('one', 'three', 'two', 'one');
    const { shop, coordinator, run } = await setUp({ 'fail-two': '' }, { plan: steps, yes: true, onFailure: 'skip' });
    let corrected = { run: run.id, step: 4 };
    for (const agent of ['three', 'one']) {
      corrected = { run: (await coordinator.correct(agent, corrected)).run.id, step: 1 };
      const packet = shop.read(`packet-${agent}`);
      expect(packet).toMatch(
        /Earlier output: step 1 \(one\).*step 3 \(two\).* was skipped.*output:\*\* result of three/s,
      );
      const [, file] = /Earlier output: .* is in (.*)/.exec(await coordinator.packet(corrected.run, 1));
      expect(readFileSync(file, 'utf8')).toBe('result of one\n');
    }
  });

  test('side by side, all steps run at once', async () => {
    const holds = { 'hold-one': '', 'hold-two': '', 'hold-three': '' };
    const { shop, coordinator, run } = await setUp(holds, { yes: true, parallel: true, wait: false });
    await until(() => shop.effects().length === 3);
    for (const name of Object.keys(holds)) rmSync(join(shop.cwd, name));
    expect((await coordinator.settled(run.id)).status).toBe('completed');
  });

  test('a repeated submit with the same key gives the first run', async () => {
    const key = `key-${Math.random()}`;
    const { shop, coordinator, run } = await setUp({}, { yes: true, key });
    expect((await coordinator.submit('do all three parts', { plan, yes: true, key })).id).toBe(run.id);
    await expect(coordinator.submit('something else', { plan, key })).rejects.toMatchObject({ code: 'refused' });
    expect(shop.effects()).toEqual(['one', 'two', 'three']);
  });

  test('runs are listed newest first, by session and by status', async () => {
    const session = `session-${Math.random()}`;
    const { coordinator, run } = await setUp({}, { yes: true, session });
    const second = await coordinator.submit('again', { plan, session });
    const ids = async (filter) => (await coordinator.runs({ session, ...filter })).map(({ id }) => id).join();
    await until(async () => (await ids({})) === [second.id, run.id].join());
    await until(async () => (await ids({ status: ['awaiting-approval'] })) === second.id);
    expect(await ids({ session: 'another' })).toBe('');
    await expect(coordinator.get('missing')).rejects.toMatchObject({ code: 'unknown' });
  });
}
