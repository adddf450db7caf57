import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { until } from '../support/sandbox.ts';
import { agent, agents, chain, independent, single, unfit, workshop } from './workshop.ts';

const suggested = (text, name) => new RegExp(`^ +routeslip (${name} .*?) +#`, 'm').exec(text)[1].split(' ');

test('a clear task runs at once: who and why on stderr, the result alone on stdout', async () => {
  const { trusted, json } = workshop();
  const { code, stdout, stderr } = await trusted('run', single);
  const [run] = await json('runs');
  expect({ code, stdout }).toEqual({ code: 0, stdout: 'result of reviewer\n' });
  expect(stderr).toContain(`→ reviewer  ${run.steps[0].reason}`);
  expect(stderr).toContain(run.summary);
  expect(stderr).not.toContain('\x1b');
});

test('showReasoning: false still names the agent', async () => {
  expect((await workshop({}, { showReasoning: false }).trusted('run', single)).stderr).toMatch(/^→ reviewer\n/);
});

test('an untrusted project runs nothing, whatever stdin says', async () => {
  const { cli, calls } = workshop();
  const refused = await cli(['run', single], { input: 'y\n' });
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('routeslip trust') });
  expect(calls()).toEqual([]);
});

test('all that the flags give reaches the packet', async () => {
  const { cli, read } = workshop({ 'a.ts': '', 'b.ts': '' });
  const given = ['--file', 'a.ts', '--file', 'b.ts', '--constraint', 'be brief', '--constraint', 'cite lines'];
  await cli(['run', '-', ...given, '--context', 'we ship today', '--agent', 'writer', '--trust'], { input: single });
  for (const text of [single, 'a.ts', 'b.ts', 'be brief', 'cite lines', 'we ship today']) {
    expect(read('writer.packet')).toContain(text);
  }
});

test('a plan waits, and the command that it names runs it', async () => {
  const { cli, calls } = workshop();
  const waiting = await cli(['run', chain, '--trust'], { input: 'yes\n' });
  expect(waiting).toMatchObject({ code: 3, stdout: '' });
  expect(waiting.stderr).toMatch(/1\. coder[\s\S]+free[\s\S]+2\. reviewer[\s\S]+3\. writer/);
  expect(calls()).toEqual([]);
  const approved = await cli(suggested(waiting.stderr, 'approve'));
  expect(approved.code).toBe(0);
  expect(approved.stdout).toMatch(/result of coder[\s\S]+result of reviewer[\s\S]+result of writer/);
  expect((await cli(suggested(waiting.stderr, 'approve'))).code).toBe(2);
  expect(calls()).toEqual(['coder', 'reviewer', 'writer']);
});

test('a plan shows costs, and what is unavailable', async () => {
  const priced = { ...agents[0], run: { ...agents[0].run, cost: 0.03 } };
  const missing = { ...agents[2], run: { command: ['no-such-program'] } };
  const { stderr } = await workshop({}, { agents: [priced, agents[1], missing] }).trusted('run', chain);
  expect(stderr).toMatch(/about \$0\.03[\s\S]+unavailable: .*no-such-program/);
});

test('a stale revision is refused, a plan file edits, and reject exits 1', async () => {
  const { json, trusted, calls } = workshop({ 'plan.yaml': 'steps:\n  - { agent: writer, task: only this }\n' });
  const [edited, rejected] = [await json('run', chain), await json('run', chain)];
  expect((await trusted('approve', edited.id, '--revision', '9')).code).toBe(2);
  expect((await json('approve', edited.id, '--plan', 'plan.yaml')).steps).toMatchObject([{ task: 'only this' }]);
  expect(await trusted('reject', rejected.id)).toMatchObject({ code: 1, stderr: expect.stringContaining('3 not run') });
  expect((await trusted('run', '--plan', 'plan.yaml', '--yes')).code).toBe(0);
  expect(calls()).toEqual(['writer', 'writer']);
});

test('independent steps run side by side, or go to the primary agent alone', async () => {
  const { json, start, calls, path } = workshop({ 'reviewer.waits': '' });
  const { done } = start(['run', independent, '--parallel', '--yes', '--trust']);
  await until(() => calls().length === 2);
  rmSync(path('reviewer.waits'));
  expect((await done).code).toBe(0);
  const { id } = await json('run', independent);
  expect((await json('approve', id, '--primary')).steps).toMatchObject([{ task: independent, status: 'done' }]);
});

test.each([
  ['retry', 0, ['coder', 'reviewer', 'reviewer', 'writer'], '3 done'],
  ['skip', 5, ['coder', 'reviewer', 'writer'], '1 skipped'],
  ['abort', 1, ['coder', 'reviewer'], '1 not run'],
])('a failure says which step, agent and error, and then takes %s', async (answer, code, expected, summary) => {
  const { cli, trusted, calls, path } = workshop({ 'reviewer.fails': '' });
  const failed = await trusted('run', chain, '--yes');
  expect(failed.code).toBe(3);
  expect(failed.stderr).toMatch(/Step 2 of 3 \(reviewer\) failed: exit[\s\S]+the disk is on fire/);
  rmSync(path('reviewer.fails'));
  const ended = await cli(suggested(failed.stderr, answer));
  expect(ended).toMatchObject({ code, stderr: expect.stringContaining(summary) });
  expect(ended.stdout).toContain('result of coder');
  expect(calls()).toEqual(expected);
});

test('--on-failure skip goes on, and still tells of the failure', async () => {
  const ended = await workshop({ 'reviewer.fails': '' }).trusted('run', chain, '--yes', '--on-failure', 'skip');
  expect(ended).toMatchObject({ code: 5, stderr: expect.stringContaining('Step 2 of 3 (reviewer) failed') });
});

test('an unclear task and one that fits nothing wait for a choice', async () => {
  const { cli, trusted, calls } = workshop({}, { routingMode: 'ask' });
  const [unclear, none] = [await trusted('run', single, '--yes'), await trusted('run', unfit)];
  expect([unclear.code, none.code]).toEqual([3, 4]);
  expect(none.stderr).toMatch(/No agent fits[\s\S]+coder +Implements[\s\S]+Rephrase/);
  expect((await cli(suggested(unclear.stderr, 'choose'))).code).toBe(0);
  expect((await cli(suggested(none.stderr, 'choose').with(2, 'writer'))).code).toBe(0);
  expect(calls()).toEqual(['reviewer', 'writer']);
});

test.each(['SIGINT', 'SIGTERM', 'SIGHUP'])(
  'output streams, and %s leaves the run awaiting recovery',
  async (signal) => {
    const { start, trusted, calls } = workshop({ 'coder.waits': '' });
    const { child, seen, done } = start(['run', chain, '--yes', '--trust', '--json']);
    await until(() => seen.stderr.includes('coder is working'));
    child.kill(signal);
    const { code, json } = await done;
    expect(code).toBe(3);
    expect(json()).toMatchObject({ status: 'awaiting-recovery', steps: [{ error: { kind: 'cancelled' } }, {}, {}] });
    expect(await trusted('resume', json().id)).toMatchObject({
      code: 3,
      stderr: expect.stringContaining('routeslip retry'),
    });
    expect(calls()).toEqual(['coder']);
  },
);

test('a spoken correction re-routes, holds for its session alone, and can be undone', async () => {
  const { json, trusted } = workshop();
  const routed = async (session) => (await json('route', single, '--session', session)).steps[0].agent;
  await trusted('run', single, '--session', 'a');
  const corrected = await trusted('run', 'no, this should go to writer instead', '--session', 'a');
  expect(corrected).toMatchObject({ code: 0, stdout: 'result of writer\n' });
  expect(corrected.stderr.match(/Noted: .* go to writer, not reviewer/g)).toHaveLength(1);
  expect([await routed('a'), await routed('b')]).toEqual(['writer', 'reviewer']);
  expect((await trusted('corrections', '--session', 'a')).stdout).toMatch(/writer +reviewer +review the parser/);
  await trusted('corrections', '--undo', '--session', 'a');
  expect(await json('corrections', '--session', 'a')).toEqual([]);
});

test('a corrected plan asks again, unless --yes', async () => {
  const { json, calls } = workshop();
  const { id } = await json('run', chain);
  expect((await json('correct', 'coder')).error.message).toContain('Say which one, with --step.');
  expect(await json('correct', 'coder', '--step', '2')).toMatchObject({ id, status: 'awaiting-approval', revision: 2 });
  expect((await json('correct', 'reviewer', '--run', id, '--step', '3', '--yes')).status).toBe('completed');
  expect(calls()).toEqual(['coder', 'coder', 'reviewer']);
});

test('correct --request only teaches, and --keep writes the example', async () => {
  const { json, read, calls } = workshop();
  expect(await json('correct', 'writer', '--request', unfit, '--keep')).toMatchObject({
    agent: 'writer',
    request: unfit,
  });
  expect(read('agents.yaml')).toContain(unfit);
  expect(calls()).toEqual([]);
});

test('runs and show look without judging, even when agents.yaml is broken', async () => {
  const { cli, json, read, write } = workshop({}, { agents: [...agents, agent('constructor', 'Builds houses', [])] });
  const done = await json('run', single, '--agent', 'constructor');
  const waiting = await json('run', chain);
  const ids = async (...flags) => (await json('runs', ...flags)).map(({ id }) => id);
  expect(await ids('--limit', '1')).toEqual([waiting.id]);
  expect(await ids('--status', 'completed')).toEqual([done.id]);
  expect((await cli(['show', done.id, '--packet', '1'])).stdout).toBe(read('constructor.packet'));
  write({ 'agents.yaml': 'agents: [' });
  expect((await cli(['runs'])).stdout).toMatch(new RegExp(`${done.id} +completed +1/1`));
  expect((await cli(['show', done.id])).stdout).toContain('result of constructor');
  expect(await cli(['show', waiting.id])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('routeslip approve'),
  });
  expect(await json('runs', '--prune', '0')).toEqual({ pruned: 1 });
  expect(await ids()).toEqual([waiting.id]);
});

test('an ending says how the run ended', async () => {
  const { json, trusted } = workshop();
  const { id } = await json('run', chain);
  expect((await trusted('reject', id)).stderr).toContain(`Run ${id} · rejected`);
});

test('what a failed step printed on stdout is shown once, and again by show and resume', async () => {
  const run = { command: ['node', '-e', 'console.log(6 * 7, "tests failed"); process.exit(1)'] };
  const { json, trusted } = workshop({}, { agents: [{ ...agents[1], run }] });
  expect((await trusted('run', single)).stderr.match(/42 tests failed/g)).toHaveLength(1);
  const [{ id }] = await json('runs');
  expect((await trusted('show', id)).stdout).toContain('│ 42 tests failed');
  expect((await trusted('resume', id)).stderr).toContain('│ 42 tests failed');
});

test('doctor counts the agents that it does not name', async () => {
  const many = Array.from({ length: 14 }, (_, at) => agent(`helper-${at}`, `Does job ${at}.`, []));
  expect((await workshop({}, { agents: many }).cli(['doctor'])).stdout).toContain('helper-9 and 4 more\n');
});

test.each([
  ['a finished run', single, 'no, this should go to writer instead'],
  ['a plan', chain, 'no, step 1 should go to writer'],
])('the flags that come with a spoken correction of %s reach the packet', async (_, request, correction) => {
  const { trusted, read } = workshop();
  await trusted('run', request, '--constraint', 'cite lines');
  await trusted('run', correction, '--yes', '--file', 'a.ts', '--constraint', 'be brief', '--context', 'due today');
  for (const text of [request, 'cite lines', 'a.ts', 'be brief', 'due today'])
    expect(read('writer.packet')).toContain(text);
});

test('what else a spoken correction says reaches the packet', async () => {
  const { trusted, read } = workshop();
  await trusted('run', single);
  await trusted('run', 'no, this should go to writer instead, and make sure it is short');
  expect(read('writer.packet')).toContain(`**Original request:** ${single}\n`);
  expect(read('writer.packet')).toContain('**Constraints:** make sure it is short\n');
  await trusted('run', 'no, send it to coder because it knows the grammar');
  expect(read('coder.packet')).toContain('because it knows the grammar');
});
