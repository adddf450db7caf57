import fc from 'fast-check';
import { expect, test } from 'vitest';
import { handoffOf } from '../../machines/handoff.ts';
import { answersOf, refusalOf } from '../../machines/offers.ts';
import { correctionsAfter } from '../../machines/session.ts';
import { isUnwanted, statusOf, stepsToStart } from '../../machines/state.ts';
import { viewOf } from '../../machines/view.ts';
import { fail, proposal, replay, start, step, succeed, take } from './support.ts';

const chain = [step('a'), step('b'), step('c')];
const approvedChain = proposal(chain, { yes: true });

test('each waiting state offers its own answers', () => {
  expect(answersOf(replay(proposal(chain)))).toEqual(['approve', 'edit', 'correct', 'reject', 'abort']);
  expect(answersOf(replay(proposal([], { outcome: 'no-match' })))).toEqual(['choose', 'correct']);
  expect(answersOf(replay(approvedChain, start(1)))).toEqual(['correct', 'abort']);
  expect(answersOf(replay(approvedChain, start(1), fail(1)))).toEqual(['retry', 'skip', 'correct', 'abort']);
});

test('an approval of an earlier revision is refused', () => {
  const state = replay(proposal(chain), { type: 'edit', steps: [step('c'), step('a')] });
  const stale = { type: 'approve', revision: 1 };
  expect(take(state, stale)).toBeUndefined();
  expect(refusalOf(state, stale)).toContain('revision 1 is stale, and 2 is current');
  expect(statusOf(take(state, { type: 'approve', revision: 2 }))).toBe('running');
});

test('an answer loses to one that got in first, even when the run could take it', () => {
  const state = replay(proposal(chain), { type: 'approve', after: 0 }, start(1));
  expect(take(state, { type: 'abort', after: 0 })).toBeUndefined();
  expect(take(state, { type: 'abort', after: 1 })).toBeDefined();
});

test('a corrected step is stopped, and the plan needs approving again', () => {
  const state = replay(approvedChain, start(1), succeed(1), start(2), { type: 'correct', step: 2, to: step('x') });
  expect(isUnwanted(state, 2)).toBe(true);
  const run = viewOf(take(state, fail(2, 'cancelled')));
  expect(run).toMatchObject({ status: 'awaiting-approval', revision: 2 });
  expect(run.steps.map(({ agent, status }) => `${agent} ${status}`)).toEqual(['a done', 'x pending', 'c pending']);
});

test('after a skip the last good output is handed on, with the skip', () => {
  const state = replay(approvedChain, start(1), succeed(1), start(2), fail(2), { type: 'skip' }, start(3));
  expect(handoffOf(state.context, 3)).toMatchObject({
    outputs: [{ step: 1, agent: 'a', text: 'output 1' }],
    skipped: [{ step: 2, agent: 'b' }],
  });
  expect(statusOf(take(state, succeed(3)))).toBe('partial');
});

test('the summary says what was done, what failed and what never ran', () => {
  const { summary } = viewOf(replay(approvedChain, start(1), succeed(1), start(2), fail(2), { type: 'abort' }));
  expect(summary.split('\n')).toEqual([
    'Of 3 steps: 1 done, 1 failed, 1 not run.',
    '1. a, done: task of a',
    '2. b, failed: task of b (exit: it broke)',
    '3. c, not run: task of c',
  ]);
});

test('a retry lifts the budget for the step that it stopped, and for no other', () => {
  const stopped = replay(proposal(chain, { yes: true, budget: 1 }), start(1), succeed(1, { cost: 0.75 }), start(2));
  expect(handoffOf(stopped.context, 2).budget).toBe(0.25);
  const later = [fail(2, 'budget'), { type: 'retry' }, start(2)].reduce(take, stopped);
  expect(handoffOf(later.context, 2).budget).toBeUndefined();
  expect(handoffOf([succeed(2, { cost: 0.5 }), start(3)].reduce(take, later).context, 3).budget).toBe(-0.25);
});

test('side by side, a failure lets running steps finish and starts no more', () => {
  const plan = proposal(chain, { separable: true });
  const state = replay(plan, { type: 'approve', mode: 'parallel' }, start(1), start(2), fail(1));
  expect([statusOf(state), stepsToStart(state), isUnwanted(state, 2)]).toEqual(['running', [], false]);
  expect(statusOf(take(state, succeed(2)))).toBe('awaiting-recovery');
});

test('steps that edit are offered side by side only from a clean tree', () => {
  const editors = [step('a', { edits: true }), step('b')];
  const modes = (cleanTree) => viewOf(replay(proposal(editors, { separable: true, cleanTree }))).modes;
  expect([modes(true), modes(false)]).toEqual([['sequential', 'parallel'], ['sequential']]);
});

test('whatever fails and however it is answered, the cost is all that was reported', () => {
  const turn = fc.record({ cents: fc.nat(99), answer: fc.constantFrom(undefined, 'retry', 'skip') });
  fc.assert(
    fc.property(fc.array(turn, { maxLength: 12 }), (turns) => {
      let state = replay(approvedChain);
      let spent = 0;
      for (const { cents, answer } of turns) {
        const [next] = stepsToStart(state);
        if (!next) break;
        const error = answer && { kind: 'exit', message: 'no' };
        state = [start(next), succeed(next, { cost: cents, error })].reduce(take, state);
        if (answer) state = take(state, { type: answer });
        spent += cents;
      }
      const run = viewOf(state);
      expect([run.cost, run.steps.reduce((sum, one) => sum + (one.cost ?? 0), 0)]).toEqual([spent, spent]);
    }),
    { seed: 7 },
  );
});

test('undoing a correction brings back the one that it hid', () => {
  const learn = (agent) => ({ type: 'learned', correction: { request: 'fix it', agent } });
  expect(correctionsAfter([learn('a'), learn('b')])).toEqual([{ id: 2, request: 'fix it', agent: 'b' }]);
  expect(correctionsAfter([learn('a'), learn('b'), { type: 'forgotten', id: 2 }])).toMatchObject([{ agent: 'a' }]);
});

test('the summary gives the merges in the order of the plan, whichever step ended first', () => {
  const numbers = Array.from({ length: 10 }, (_, at) => at + 1);
  const ended = (n) => succeed(n, { metadata: { worktree: { path: `/${n}`, branch: `r1-${n}`, commands: [] } } });
  const plan = proposal(Array(10).fill(step('a')), { yes: true, separable: true, parallel: true });
  const { summary } = viewOf(replay(plan, ...numbers.map(start), ...numbers.toReversed().map(ended)));
  expect(summary.match(/(?<=To merge r1-)\d+/g).map(Number)).toEqual(numbers);
});
