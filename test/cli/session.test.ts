import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CTRL_C, CTRL_D, inTerminal } from '../support/pty.ts';
import { chain, single, unfit, workshop } from './workshop.ts';

function session(place) {
  const terminal = inTerminal(place, ['--trust']);
  return {
    ...terminal,
    say: (line) => terminal.answer('routeslip ›', `${line}\r`),
    async leave() {
      await terminal.answer('routeslip ›', CTRL_D);
      expect(await terminal.exited).toBe(0);
    },
  };
}

test('"yes" and "skip it" answer the open question', async () => {
  const place = workshop({ 'reviewer.fails': '' });
  const { say, answer, shows, leave } = session(place);
  await say(chain);
  await answer('reject ›', 'skip it\r');
  await shows('none of the answers');
  await answer('reject ›', 'yes\r');
  await answer('abort ›', 'skip it\r');
  await shows('1 skipped');
  await leave();
  expect(place.calls()).toEqual(['coder', 'reviewer', 'writer']);
});

test('"yes" does not answer a question that another process asked', async () => {
  const place = workshop();
  await place.trusted('run', chain);
  const { say, shows, leave } = session(place);
  await say('yes');
  await shows('no open question');
  await leave();
  expect([place.calls(), (await place.json('runs')).length]).toEqual([[], 1]);
});

test('a number picks from the agents that were listed', async () => {
  const place = workshop();
  const { say, answer, leave } = session(place);
  await say(unfit);
  const [, second] = /2\. (\w+)/.exec(await answer('rephrase ›', '2\r'));
  await leave();
  expect(place.calls()).toEqual([second]);
});

test('a follow-up goes to the last agent with its output, and a correction re-routes', async () => {
  const place = workshop();
  const { say, shows, leave } = session(place);
  await say(single);
  await say('shorter, please');
  await say('document the lexer');
  expect(place.read('reviewer.packet')).toContain('**Previous step output:** result of reviewer');
  await say('no, this should go to coder instead');
  await shows('Noted');
  await leave();
  expect(place.calls()).toEqual(['reviewer', 'reviewer', 'writer', 'coder']);
});

test('at a plan, a correction is no rejection, and a new task leaves the plan waiting', async () => {
  const place = workshop();
  const { say, answer, shows, leave } = session(place);
  await say(chain);
  await answer('reject ›', 'no, step 2 should go to coder\r');
  await shows('2. coder');
  await answer('reject ›', 'document the lexer\r');
  await shows('result of writer');
  await leave();
  expect((await place.json('runs')).map(({ status }) => status)).toEqual(['completed', 'awaiting-approval']);
});

test('Ctrl-C cancels the step and not the session', async () => {
  const place = workshop({ 'reviewer.waits': '' });
  const { say, answer, shows, leave } = session(place);
  await say(single);
  await answer('reviewer is working', CTRL_C);
  await shows('failed: cancelled');
  rmSync(place.path('reviewer.waits'));
  await answer('abort ›', 'try again\r');
  await shows('1 done');
  await leave();
});

test('while a step runs, an answer is ignored and a correction takes the step away', async () => {
  const place = workshop({ 'reviewer.waits': '' });
  const { say, answer, shows, leave } = session(place);
  await say(single);
  await answer('reviewer is working', 'yes\r');
  await answer('no question was open', 'no, this should go to writer\r');
  await shows('result of writer');
  await leave();
  expect(place.calls()).toEqual(['reviewer', 'writer']);
});

test('the rest of a "yes" to the trust question is not a task', async () => {
  const place = workshop();
  const terminal = inTerminal(place, []);
  await terminal.answer('[y/n]', 'y');
  await terminal.answer('routeslip ›', 'es\r');
  await terminal.answer('routeslip ›', 'exit\r');
  expect([await terminal.exited, await place.json('runs')]).toEqual([0, []]);
});

test('closing the terminal cancels the step in good order', async () => {
  const place = workshop({ 'reviewer.waits': '' });
  const { say, shows, hangUp, exited } = session(place);
  await say(single);
  await shows('reviewer is working');
  hangUp();
  await exited;
  expect((await place.json('runs'))[0].steps[0].error.kind).toBe('cancelled');
});

test('pasted lines are one request', async () => {
  const place = workshop();
  const { say, shows, leave } = session(place);
  await say('\x1b[200~review this diff:\r```\rfix()\r```\x1b[201~');
  await shows('1 done');
  await leave();
  expect((await place.json('runs')).map(({ request }) => request)).toEqual(['review this diff:\n```\nfix()\n```']);
});

test('a piped conversation is taken line by line, but cannot grant trust', async () => {
  const { cli, calls } = workshop();
  expect((await cli([], { input: `${single}\ny\n` })).code).toBe(2);
  expect((await cli(['--trust'], { input: `${chain}\n` })).code).toBe(3);
  expect(calls()).toEqual([]);
  expect((await cli(['--trust'], { input: `${chain}\nyes\n` })).code).toBe(0);
  expect(calls()).toEqual(['coder', 'reviewer', 'writer']);
});

test('the first session offers the model, and the second does not', async () => {
  const place = workshop();
  const greetings = [];
  for (let count = 0; count < 2; count++) {
    const { answer, exited } = session(place);
    greetings.push(await answer('routeslip ›', CTRL_D));
    await exited;
  }
  expect(greetings.map((text) => text.includes('model pull'))).toEqual([true, false]);
});

test('corrections are listed and undone in the session', async () => {
  const { cli, calls } = workshop();
  const lines = [single, 'no, this should go to writer', 'corrections', 'undo correction', single];
  const { stderr } = await cli(['--trust'], { input: `${lines.join('\n')}\n` });
  expect(stderr).toMatch(/writer +reviewer +review the parser\nForgot that/);
  expect(calls()).toEqual(['reviewer', 'writer', 'reviewer']);
});

test('the first question says that answers need Enter here', async () => {
  const { say, answer, leave } = session(workshop());
  await say(chain);
  expect(await answer('reject ›', 'n\r')).toContain('then Enter');
  await leave();
});

test('small talk does not come between a turn and its follow-up or correction', async () => {
  const { cli, calls, read } = workshop();
  const lines = [single, 'thanks', 'shorter, please', 'thank you', 'no, writer'];
  await cli(['--trust'], { input: `${lines.join('\n')}\n` });
  expect(calls()).toEqual(['reviewer', 'reviewer', 'writer']);
  expect(read('writer.packet')).toContain('**Original request:** shorter, please');
});
