import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { workshop } from '../../cli/workshop.ts';
import { repository } from '../../support/sandbox.ts';
import { withClis } from '../clis/real-clis.ts';

export const extension = join(repository, 'dist/pi/extension.js');

/** The workshop's three agents, in a trusted project that has a real host and the mock model. */
export async function hosted(host, { files, trusted = true, ...options } = {}) {
  const shop = workshop();
  const own = { 'agents.yaml': shop.read('agents.yaml'), 'worker.cjs': shop.read('worker.cjs') };
  const place = await withClis([host], { ...options, files: { ...own, ...files } });
  if (trusted) await place.cli(['trust']);
  const log = join(place.cwd, 'calls');
  return {
    ...place,
    calls: () => (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : []),
    statuses: async () => (await place.cli(['runs', '--json'])).json().map(({ status }) => status),
  };
}

/** A model that proposes `task`, approves it, and ends. Its tools' names begin with `prefix`. */
export const proposeAndApprove = (task, prefix = '') => [
  { tool: `${prefix}route_agent`, input: { taskDescription: task } },
  { tool: `${prefix}answer_run`, input: { run: 'last', answer: 'approve' } },
  'All done.',
];
