// Tries every fact in every reachable state. What consent and recovery require is tracked here, apart from the machine.
import { expect, test } from 'vitest';
import { answersOf } from '../../machines/offers.ts';
import { runningSteps, statusOf, stepsToStart } from '../../machines/state.ts';
import { fail, proposal, replay, start, step, succeed, take } from './support.ts';

const chain = [step('a'), step('b', { idempotent: true }), step('c')];
const unsure = step('u', { alternatives: [{ agent: 'u', confidence: 0.4 }] });
const independent = { separable: true, complexity: 'multi-intent' };

const beginnings = {
  'a chain': proposal(chain),
  'a chain approved beforehand': proposal(chain, { yes: true }),
  'an unsure chain approved beforehand': proposal([step('a'), unsure], { yes: true }),
  'independent steps': proposal(chain, independent),
  'a chain that skips failures': proposal(chain, { onFailure: 'skip' }),
  'a chain that aborts on failure': proposal(chain, { onFailure: 'abort', ...independent }),
  'one step': proposal([step('a')]),
  'one step that wants confirming': proposal([step('a', { confirm: true })]),
  'an unclear request': proposal([step('a')], { outcome: 'ambiguous', yes: true }),
  'a request that fits nothing': proposal([], { outcome: 'no-match', yes: true }),
};

const facts = [
  ...['approve', 'reject', 'retry', 'skip', 'abort'].map((type) => ({ type })),
  { type: 'approve', mode: 'parallel' },
  { type: 'approve', mode: 'primary' },
  ...[1, 2, 3].flatMap((number) => [
    start(number),
    succeed(number),
    fail(number),
    fail(number, 'cancelled'),
    { type: 'step.interrupted', step: number, idempotent: true },
    { type: 'choose', step: number, to: step('x') },
    { type: 'correct', step: number, to: step('x') },
  ]),
];

/** `consent`: the steps as they stand may run. `failures`: steps whose failure no one has answered. */
function observe({ consent, failures }, fact, before, after) {
  const { steps, proposal } = after.context;
  if (fact.type === 'approve') return { consent: true, failures };
  if (fact.type === 'choose' || fact.type === 'correct') {
    return { consent: steps.length === 1, failures: failures.filter((number) => number !== fact.step) };
  }
  if (fact.type === 'retry' || fact.type === 'skip') return { consent, failures: failures.slice(1) };
  const broke = fact.result?.error || fact.type === 'step.interrupted';
  const excused =
    before.context.reroutes[fact.step] ||
    (fact.type === 'step.interrupted' && before.context.steps[fact.step - 1].terms.idempotent) ||
    (proposal.onFailure === 'skip' && fact.result?.error?.kind === 'exit');
  return { consent, failures: broke && !excused ? [...failures, fact.step].sort() : failures };
}

function walk(beginning, visit) {
  const { steps, yes, outcome } = beginning.proposal;
  const clear = outcome === 'route' || outcome === 'plan';
  const simple = steps.length === 1 && !steps[0].terms.confirm;
  const consent = clear && (simple || (yes && !steps.some((one) => one.alternatives)));
  const queue = [{ state: replay(beginning), seen: { consent, failures: [] } }];
  const known = new Set();
  for (const { state, seen } of queue) {
    for (const fact of facts) {
      const next = take(state, fact);
      if (!next) continue;
      visit(state, fact, next, seen);
      const now = observe(seen, fact, state, next);
      const { approved, mode, reroutes } = next.context;
      const shape = next.context.steps.map((one) => [one.agent, one.status, one.error?.kind, !!one.alternatives]);
      const key = JSON.stringify([next.value, approved, mode, Object.keys(reroutes), shape, now]);
      if (!known.has(key)) queue.push({ state: next, seen: now });
      known.add(key);
    }
  }
  return queue.map(({ state }) => state);
}

test.each(Object.entries(beginnings))('%s: no step starts unapproved, past a failure, or twice', (_, beginning) => {
  const faults = [];
  let starts = 0;
  const states = walk(beginning, (before, fact, after, { consent, failures }) => {
    const undone = before.context.steps.some((one, at) => one.status === 'done' && after.context.steps[at] !== one);
    if (undone && fact.type !== 'approve') faults.push(['a finished step changed', fact]);
    if (fact.type !== 'step.started') return;
    starts++;
    const earlier = before.context.steps.slice(0, fact.step - 1).map(({ status }) => status);
    if (!consent) faults.push(['unapproved', fact]);
    if (failures.length > 0) faults.push(['past a failure', fact]);
    if (before.context.steps[fact.step - 1].status !== 'pending') faults.push(['twice', fact]);
    if (before.context.mode !== 'parallel' && earlier.some((status) => status !== 'done' && status !== 'skipped')) {
      faults.push(['out of order', fact]);
    }
  });

  expect(faults).toEqual([]);
  expect(starts).toBeGreaterThan(0);
  expect(states.map(statusOf)).toContain('completed');

  const stuck = states.filter((state) =>
    statusOf(state) === 'running'
      ? runningSteps(state).length + stepsToStart(state).length === 0
      : runningSteps(state).length > 0 || (state.status === 'active' && answersOf(state).length === 0),
  );
  expect(stuck.map((state) => state.value)).toEqual([]);
});
