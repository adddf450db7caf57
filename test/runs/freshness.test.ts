// The check that the agents' files are unchanged looks at every one of them, so a call makes it once.
import { expect, test, vi } from 'vitest';
import { planTask } from '../../src/hosts/tools/looking.ts';
import { isFresh } from '../../src/registry/fingerprint.ts';
import { writeFiles } from '../support/sandbox.ts';
import { coordinatorWith, planOf, workerAgent, workshop } from './support.ts';

vi.mock('../../src/registry/fingerprint.ts', { spy: true });

async function open() {
  const { cwd, env } = workshop();
  const coordinator = await coordinatorWith({ cwd, env });
  vi.mocked(isFresh).mockClear();
  return { cwd, coordinator };
}

test('plan_task checks once', async () => {
  const { coordinator } = await open();
  await planTask.look({ taskDescription: 'do the one part' }, { coordinator });
  expect(isFresh).toHaveBeenCalledTimes(1);
});

test('calls that are given the catalog do not check again', async () => {
  const { coordinator } = await open();
  const catalog = await coordinator.catalog();
  const { id } = await coordinator.submit('go', { plan: planOf('one', 'two'), catalog });
  await coordinator.correct('three', { run: id, step: 2, catalog });
  expect((await coordinator.approve(id, { catalog })).status).toBe('completed');
  expect(isFresh).toHaveBeenCalledTimes(1);
});

test('the next call sees a change, and an older catalog does not bring the old agents back', async () => {
  const { cwd, coordinator } = await open();
  const catalog = await coordinator.catalog();
  writeFiles(cwd, { 'agents.yaml': { discover: false, agents: [workerAgent('four')] } });
  expect((await coordinator.route('go', { agent: 'four' })).outcome).toBe('route');
  await expect(coordinator.submit('go', { agent: 'one', catalog })).rejects.toMatchObject({ code: 'unknown' });
});
