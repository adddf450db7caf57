import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CTRL_C, inTerminal } from '../support/pty.ts';
import { agent, agents, chain, independent, single, unfit, workshop } from './workshop.ts';

const running = (place, task, ...flags) => inTerminal(place, ['run', task, '--trust', ...flags]);

test('one key trusts the project for good, and one approves the plan', async () => {
  const place = workshop();
  const terminal = inTerminal(place, ['run', chain]);
  expect(await terminal.answer('[y/n]', 'y')).toContain('worker.cjs');
  await terminal.shows('›');
  expect(place.calls()).toEqual([]);
  terminal.press('y');
  await terminal.shows('3 done');
  expect(await terminal.exited).toBe(0);
  expect((await place.cli(['run', single])).code).toBe(0);
});

test('refusing trust runs nothing', async () => {
  const place = workshop();
  const terminal = inTerminal(place, ['run', single]);
  await terminal.answer('[y/n]', 'n');
  expect([await terminal.exited, place.calls()]).toEqual([2, []]);
});

test.each([
  ['n', 1, 'rejected'],
  ['n\r', 1, 'rejected'],
  ['no\r', 1, 'rejected'],
  [CTRL_C, 3, 'awaiting-approval'],
])('%j at a plan runs nothing', async (key, code, status) => {
  const place = workshop();
  const terminal = running(place, chain);
  await terminal.answer('›', key);
  expect(await terminal.exited).toBe(code);
  expect([(await place.json('runs'))[0].status, place.calls()]).toEqual([status, []]);
});

test('SIGTERM at a question leaves the run waiting', async () => {
  const terminal = running(workshop(), chain);
  await terminal.shows('›');
  terminal.kill('SIGTERM');
  expect(await terminal.exited).toBe(3);
});

test('a plan can be edited: an agent changed, a step moved, a step dropped', async () => {
  const place = workshop();
  const terminal = running(place, chain);
  const edits = [
    [
      ['back ›', 'a'],
      ['Which step?', '1'],
      ['name:', 'writer\r'],
    ],
    [
      ['back ›', 'm'],
      ['Which step?', '2'],
      ['place?', '1'],
    ],
    [
      ['back ›', 'd'],
      ['Which step?', '3'],
    ],
  ];
  for (const edit of edits) {
    await terminal.answer('reject ›', 'e');
    for (const [prompt, keys] of edit) await terminal.answer(prompt, keys);
  }
  await terminal.answer('reject ›', 'y');
  expect(await terminal.exited).toBe(0);
  expect(place.calls()).toEqual(['reviewer', 'writer']);
  expect(place.read('writer.packet')).toContain('2 of 2: implement the parser');
});

test('a key does not approve a plan that changed after it was shown', async () => {
  const place = workshop();
  const terminal = running(place, chain);
  await terminal.shows('›');
  await place.trusted('correct', 'coder', '--step', '3');
  terminal.press('y');
  expect(await terminal.shows('›')).toMatch(/error:[\s\S]+3\. coder/);
  expect(place.calls()).toEqual([]);
});

test('the rest of a typed "yes" does not skip the step that then fails', async () => {
  const place = workshop({ 'coder.fails': '' });
  const terminal = running(place, chain);
  await terminal.answer('›', 'y');
  expect(await terminal.answer('abort ›', 'es\r')).toContain('the disk is on fire');
  rmSync(place.path('coder.fails'));
  terminal.press('r');
  expect(await terminal.exited).toBe(0);
  expect(place.calls()).toEqual(['coder', 'coder', 'reviewer', 'writer']);
});

test('a key that is also the second letter of the last word still answers', async () => {
  const terminal = inTerminal(workshop(), ['run', chain]);
  await terminal.answer('[y/n]', 'y');
  await terminal.answer('›', 'e');
  expect(await terminal.shows('›')).toContain('drop a step');
});

test('the rest of a typed "rephrase" is not taken for the new request', async () => {
  const place = workshop();
  const terminal = running(place, unfit);
  await terminal.answer('›', 'r');
  await terminal.answer('words:', 'ephrase\r');
  await terminal.answer('words:', `${single}\r`);
  expect([await terminal.exited, (await place.json('runs')).length]).toEqual([0, 2]);
});

test('no letter of a typed sentence is an answer', async () => {
  const place = workshop();
  const terminal = running(place, chain);
  await terminal.answer('›', 'why not\r');
  await terminal.shows('none of the answers');
  await terminal.answer('›', 'step 2 should go to writer\r');
  await terminal.shows('2. writer');
  expect(place.calls()).toEqual([]);
});

test('a correction that begins with "no" does not reject the plan', async () => {
  const place = workshop();
  const terminal = running(place, chain);
  await terminal.answer('›', 'no, step 2 should go to writer\r');
  await terminal.shows('2. writer');
  await terminal.answer('›', CTRL_C);
  expect(await terminal.exited).toBe(3);
  expect((await place.json('runs'))[0]).toMatchObject({ status: 'awaiting-approval', revision: 2 });
});

test('a key pressed before a question is no answer to it', async () => {
  const place = workshop({ 'coder.waits': '', 'reviewer.fails': '' });
  const terminal = running(place, chain, '--yes');
  await terminal.answer('coder is working', 's~');
  await terminal.shows('s~');
  rmSync(place.path('coder.waits'));
  await terminal.answer('abort ›', 'a');
  expect([await terminal.exited, place.calls()]).toEqual([1, ['coder', 'reviewer']]);
});

test('side by side is offered only for independent steps', async () => {
  const place = workshop();
  expect(await running(place, chain).shows('›')).not.toContain('side by side');
  const terminal = running(place, independent);
  expect(await terminal.answer('›', 'p')).toContain('[p] side by side  [o] primary agent alone');
  expect(await terminal.exited).toBe(0);
  expect((await place.json('runs'))[0].mode).toBe('parallel');
});

test('a digit picks among the candidates', async () => {
  const rival = agent('critic', 'Reviews essays and parser designs.', ['review']);
  const place = workshop({}, { routingMode: 'ask', agents: [...agents, rival] });
  const terminal = running(place, single);
  const [, second] = /2\. (\w+) +\d+% +\S/.exec(await terminal.answer('›', '2'));
  expect([await terminal.exited, place.calls()]).toEqual([0, [second]]);
});

test.each([
  ['p', 'name:', 'writer\r', 'writer'],
  ['r', 'words:', `${single}\r`, 'reviewer'],
])('when nothing fits, %s leads on', async (key, prompt, typed, expected) => {
  const place = workshop();
  const terminal = running(place, unfit);
  await terminal.answer('›', key);
  await terminal.answer(prompt, typed);
  expect([await terminal.exited, place.calls()]).toEqual([0, [expected]]);
});

test('a running step has a live line, and Ctrl-C leaves it awaiting recovery', async () => {
  const terminal = running(workshop({ 'reviewer.waits': '' }), single);
  await terminal.shows('reviewer is working');
  expect(terminal.text()).toMatch(/reviewer {2}\d+\.\ds/);
  terminal.press(CTRL_C);
  await terminal.shows('failed: cancelled');
  await terminal.shows('routeslip retry');
  expect(await terminal.exited).toBe(3);
});

test("colour honours NO_COLOR, and an agent's escape codes never reach the terminal", async () => {
  const place = workshop({ 'reviewer.says': 'plain\x1b[2J\x1b]52;c;eA==\x07 text' });
  const [coloured, plain] = [{}, { NO_COLOR: '1' }].map((env) =>
    inTerminal(place, ['run', single, '--trust'], { env }),
  );
  await Promise.all([coloured.shows('1 done'), plain.shows('1 done')]);
  expect(coloured.raw()).toContain('\x1b[32m');
  expect(plain.raw()).not.toMatch(/\[\d+m/);
  for (const code of ['\x1b[2J', '\x1b]', '\x07']) expect(coloured.raw()).not.toContain(code);
});

test('--json never prompts', async () => {
  expect(await running(workshop(), chain, '--json').exited).toBe(3);
});
