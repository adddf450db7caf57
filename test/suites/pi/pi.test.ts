import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chain, single, unfit } from '../../cli/workshop.ts';
import { inTerminal } from '../../support/pty.ts';
import { repository, until } from '../../support/sandbox.ts';
import { programOf } from '../clis/real-clis.ts';
import { extension, hosted, proposeAndApprove } from './hosts.ts';

const printing = ['-e', extension, '--no-session', '-p'];

test('once installed, Pi offers the tools and its model runs a chain', async () => {
  const place = await hosted('pi', { script: proposeAndApprove(chain) });
  expect((await place.run(['pi', 'install', repository])).code).toBe(0);
  expect((await place.run(['pi', '--no-session', '-p', unfit])).stdout).toBe('All done.\n');
  expect(place.model.requests[0].tools).toEqual(
    expect.arrayContaining(['list_agents', 'plan_task', 'route_agent', 'answer_run', 'get_run', 'correct_route']),
  );
  expect(place.model.sent()).toContain(unfit);
  expect(place.model.sent()).toMatch(/awaiting-approval.*result of writer/s);
  expect([place.calls(), await place.statuses()]).toEqual([['coder', 'reviewer', 'writer'], ['completed']]);
});

test.each([single, `/assign-agent ${single}`])('"%s" goes to its agent with no model call', async (typed) => {
  const place = await hosted('pi');
  const { stdout, stderr } = await place.run(['pi', ...printing, typed]);
  expect(stdout).toBe('result of reviewer\n');
  expect(stderr).toMatch(/Routed to reviewer\. .*review/);
  expect(place.model.requests).toEqual([]);
});

test('in JSON mode the run is one of the events, and every line is JSON', async () => {
  const place = await hosted('pi');
  const { stdout } = await place.run(['pi', '--mode', 'json', ...printing, single]);
  const lines = stdout.trim().split('\n');
  expect(lines.map((line) => JSON.parse(line)).at(-1).message.details.status).toBe('completed');
});

test.each([
  ['the project is untrusted', { trusted: false }],
  ['the agent fails', { files: { 'reviewer.fails': '' } }],
])("the input reaches Pi's model when %s", async (_, options) => {
  const place = await hosted('pi', options);
  expect((await place.run(['pi', ...printing, single])).stdout).toBe('Done.\n');
  expect(place.model.requests[0].body.messages.at(-1).content).toEqual([{ type: 'text', text: single }]);
});

test.each(['SIGINT', 'SIGTERM'])('%s cancels the running step', async (signal) => {
  const { cwd, env, calls, cli, model } = await hosted('pi', { files: { 'reviewer.waits': '' } });
  const pi = spawn('pi', [...printing, single], { cwd, env, stdio: 'ignore' });
  await until(() => calls().length, 100_000);
  pi.kill(signal);
  await once(pi, 'close');
  expect((await cli(['runs', '--json'])).json()).toMatchObject([{ steps: [{ error: { kind: 'cancelled' } }] }]);
  expect(model.requests).toEqual([]);
});

test("on Pi's screen a typed chain is confirmed, Escape cancels a step, and nothing typed is lost", async () => {
  const place = await hosted('pi', { files: { 'reviewer.waits': '' } });
  const screen = inTerminal(place, ['-e', extension, '--no-session'], { script: [programOf('pi')] });
  await until(() => screen.text().includes('extension.js'), 100_000);
  screen.press(chain);
  await screen.answer('document it', '\r');
  await screen.shows('Approve run');
  expect(place.calls()).toEqual([]);
  await screen.answer('Yes', '\r');
  await screen.answer('step 2 of 3, reviewer', unfit);
  await screen.answer('tomorrow', '\r');
  await screen.answer('', '\x1b');
  await screen.shows('failed: cancelled');
  rmSync(join(place.cwd, 'reviewer.waits'));
  await screen.answer('retry', '\r');
  await screen.answer('result of writer', '\r');
  await until(() => place.model.sent().includes(unfit));
  expect(place.model.sent()).toContain('result of writer');
  expect(await place.statuses()).toEqual(['completed']);
});
