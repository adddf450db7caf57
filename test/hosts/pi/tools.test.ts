import { expect, test } from 'vitest';
import { chain, single, workshop } from '../../cli/workshop.ts';
import { until } from '../../support/sandbox.ts';
import { inPi } from './stand-in.ts';

test("a plan of the model's is confirmed by the person", async () => {
  const place = workshop();
  const pi = await inPi(place, { answers: [false, true] });
  expect((await pi.call('route_agent', { taskDescription: chain })).status).toBe('rejected');
  expect((await pi.call('route_agent', { taskDescription: chain })).status).toBe('completed');
  expect(pi.dialogs[0]).toMatch(/coder.*reviewer.*writer/s);
  expect(place.calls()).toEqual(['coder', 'reviewer', 'writer']);
});

test('the person confirms answer_run too, and sees the steps that would really run', async () => {
  const place = workshop();
  const { id: run } = await place.json('run', chain);
  const pi = await inPi(place, { answers: [false, true] });
  await expect(pi.call('answer_run', { run, answer: 'approve' })).rejects.toThrow('did not agree');
  expect(place.calls()).toEqual([]);
  await pi.call('answer_run', { run, answer: 'approve', plan: [{ agent: 'writer', task: 'write a poem' }] });
  expect(pi.dialogs[1]).toContain('1. writer  write a poem');
  expect(place.calls()).toEqual(['writer']);
});

test('Escape cancels the step of a tool call', async () => {
  const place = workshop({ 'reviewer.waits': '' });
  const pi = await inPi(place, { answers: [] });
  const turn = new AbortController();
  const run = pi.call('route_agent', { taskDescription: single }, turn.signal);
  await until(() => place.calls().length);
  turn.abort();
  expect(await run).toMatchObject({ status: 'awaiting-recovery', steps: [{ error: { kind: 'cancelled' } }] });
});

test('misuse and distrust are errors that name the cause', async () => {
  const pi = await inPi(workshop(), { trusted: false });
  await expect(pi.call('route_agent', { taskDescription: chain, yes: true })).rejects.toThrow('"yes"');
  await expect(pi.call('route_agent', { taskDescription: single })).rejects.toThrow('routeslip trust');
  expect((await pi.call('plan_task', { taskDescription: single })).outcome).toBe('route');
});
