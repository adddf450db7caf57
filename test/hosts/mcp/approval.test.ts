import { describe, expect, test } from 'vitest';
import { chain, independent, single, workshop } from '../../cli/workshop.ts';
import { connect } from './client.ts';

describe.each([
  ['2025-11-25', false],
  ['2026-07-28', true],
])('on protocol revision %s', (version, modern) => {
  async function propose(place, person, taskDescription = chain) {
    const host = await connect(place, { person, modern });
    expect(host.client.getNegotiatedProtocolVersion()).toBe(version);
    return { ...host, run: await host.value('route_agent', { taskDescription }) };
  }

  test('the person sees the plan, and accepting runs it once', async () => {
    const place = workshop();
    const { run, asked } = await propose(place, () => ({ action: 'accept', content: {} }));
    expect(asked).toHaveLength(1);
    expect(asked[0].message).toMatch(/coder.*may do anything.*reviewer.*writer/s);
    expect(run.status).toBe('completed');
    expect(place.calls()).toEqual(['coder', 'reviewer', 'writer']);
    expect(await place.json('runs')).toHaveLength(1);
  });

  test('declining rejects it', async () => {
    const place = workshop();
    expect((await propose(place, () => ({ action: 'decline' }))).run.status).toBe('rejected');
    expect(place.calls()).toEqual([]);
  });

  test('cancelling leaves it waiting for answer_run', async () => {
    const place = workshop();
    const { run, value, asked } = await propose(place, () => ({ action: 'cancel' }));
    expect([run.status, place.calls()]).toEqual(['awaiting-approval', []]);
    expect((await value('answer_run', { run: run.id, answer: 'approve' })).status).toBe('completed');
    expect(asked).toHaveLength(1);
  });

  test('a plan that changes while it is shown is shown again', async () => {
    const place = workshop();
    const { run, asked } = await propose(place, async (_, round) => {
      if (round > 1) return { action: 'cancel' };
      await place.trusted('correct', 'writer', '--step', '1');
      return { action: 'accept', content: {} };
    });
    expect(asked[1].message).toContain('1. writer');
    expect([run.status, place.calls()]).toEqual(['awaiting-approval', []]);
  });

  test('a plan that was meanwhile approved at a terminal does not run again', async () => {
    const place = workshop();
    const { run } = await propose(place, async ({ message }) => {
      await place.trusted('approve', message.match(/run (\w+)/)[1]);
      return { action: 'accept', content: {} };
    });
    expect([run.status, place.calls().length]).toEqual(['completed', 3]);
  });

  test('the person may pick side by side', async () => {
    const { run } = await propose(workshop(), () => ({ action: 'accept', content: { mode: 'parallel' } }), independent);
    expect(run).toMatchObject({ status: 'completed', mode: 'parallel' });
  });

  test('a corrected plan is asked about, and the correction is made once', async () => {
    const place = workshop();
    const person = (_, round) => (round === 1 ? { action: 'cancel' } : { action: 'accept', content: {} });
    const { run, value } = await propose(place, person);
    const corrected = await value('correct_route', { run: run.id, agent: 'writer', step: 1 });
    expect(corrected).toMatchObject({ status: 'completed', revision: run.revision + 1 });
  });

  test('one step needs no question, and a client that cannot ask gets the waiting run', async () => {
    expect((await propose(workshop(), () => ({ action: 'decline' }), single)).run.status).toBe('completed');
    expect((await propose(workshop())).run.status).toBe('awaiting-approval');
  });
});

test('a dialog that fails within the call leaves the run waiting, and says which', async () => {
  const { value } = await connect(workshop(), { person: () => Promise.reject(new Error('no screen')) });
  expect((await value('route_agent', { taskDescription: chain })).status).toBe('awaiting-approval');
});
