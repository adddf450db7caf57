/** What a session remembers: the corrections in force, and what its last turn leaves for a follow-up. */
import { assign, initialTransition, setup, transition } from 'xstate';
import type { Step } from './values.ts';
import type { Correction, Output } from './work.ts';

export type SessionFact = { type: 'learned'; correction: Omit<Correction, 'id'> } | { type: 'forgotten'; id: number };

const sessionMachine = setup({
  types: { context: {} as { learned: Correction[]; count: number }, events: {} as SessionFact },
}).createMachine({
  id: 'session',
  context: { learned: [], count: 0 },
  on: {
    learned: {
      actions: assign(({ context: { learned, count }, event }) => ({
        learned: [...learned, { id: count + 1, ...event.correction }],
        count: count + 1,
      })),
    },
    forgotten: {
      actions: assign(({ context, event }) => ({ learned: context.learned.filter(({ id }) => id !== event.id) })),
    },
  },
});

/** The corrections in force, oldest first. A later one for the same request hides the earlier until it is undone. */
export function correctionsAfter(facts: readonly SessionFact[]): Correction[] {
  if (facts.length === 0) return [];
  let [state] = initialTransition(sessionMachine);
  for (const fact of facts) [state] = transition(sessionMachine, state, fact);
  const latest = new Map(state.context.learned.map((correction) => [correction.request, correction]));
  return [...latest.values()].sort((a, b) => a.id - b.id);
}

/** The last output among these steps, as a later run is given it. */
export function lastTurn(steps: readonly Step[]): Output | undefined {
  const step = steps.findLast(({ status }) => status === 'done');
  return step && { step: 0, agent: step.agent, text: step.output ?? '' };
}
