/**
 * The life of a run. The machine has no effects: an engine stores each fact, applies it here, and then starts or
 * cancels whatever the new state asks for. Replaying the stored facts therefore repeats nothing.
 */
import { and, assertEvent, assign, not, setup } from 'xstate';
import {
  approved,
  edited,
  finished,
  firstStep,
  has,
  modesOf,
  proposed,
  type RunContext,
  reassigned,
  retried,
  skipped,
  startable,
  started,
  usualMode,
  withAdditions,
} from './context.ts';
import type { Fact } from './facts.ts';

const interruption = {
  kind: 'interrupted',
  message: 'The process that ran this step died. The step may have done some or all of its work.',
};

/** What the user asked to be done on failure. It does not cover a step that they, or a crash, cut short. */
function failurePolicy(context: RunContext): 'ask' | 'abort' | 'skip' | undefined {
  const error = context.steps[firstStep(context, 'failed') - 1]?.error;
  if (!error) return undefined;
  return error.kind === 'cancelled' || error.kind === interruption.kind ? 'ask' : context.proposal.onFailure;
}

const statusOf = (context: RunContext, event: Fact) => ('step' in event ? context.steps[event.step - 1]?.status : null);

const withEdit = (context: RunContext, event: Fact): RunContext =>
  'steps' in event && event.steps ? { ...context, ...edited(context, event.steps) } : context;

const rules = setup({
  types: { context: {} as RunContext, events: {} as Fact },
  guards: {
    'nothing fits': ({ context }) => context.proposal.outcome === 'no-match',
    unclear: ({ context }) => context.proposal.outcome === 'ambiguous',
    'not approved': ({ context }) => !context.approved,
    'steps left': ({ context }) => has(context, 'pending'),
    'steps skipped': ({ context }) => has(context, 'skipped'),
    'steps running': ({ context }) => has(context, 'running'),
    idle: ({ context }) => startable(context).length === 0 && !has(context, 'running'),
    'failure: ask': ({ context }) => failurePolicy(context) === 'ask',
    'failure: abort': ({ context }) => failurePolicy(context) === 'abort',
    'failure: skip': ({ context }) => failurePolicy(context) === 'skip',
    current: ({ context, event }) =>
      (!('revision' in event) || (event.revision ?? context.revision) === context.revision) &&
      (!('after' in event) || (event.after ?? context.answers) === context.answers),
    'mode offered': ({ context, event }) => {
      assertEvent(event, 'approve');
      const next = withEdit(context, event);
      return modesOf(next, event.cleanTree).includes(event.mode ?? usualMode(next));
    },
    'step unsure': ({ context, event }) => 'step' in event && !!context.steps[event.step - 1]?.alternatives,
    'step open': ({ context, event }) => ['pending', 'running', 'failed'].includes(statusOf(context, event) ?? ''),
    'step running': ({ context, event }) => statusOf(context, event) === 'running',
    'step is next': ({ context, event }) => 'step' in event && startable(context).includes(event.step),
    'safe to repeat': ({ context, event }) => {
      assertEvent(event, 'step.interrupted');
      return event.idempotent && !!context.steps[event.step - 1]?.terms.idempotent;
    },
  },
  actions: {
    propose: assign(({ event }) => {
      assertEvent(event, 'proposed');
      return proposed(event.proposal, event.at);
    }),
    count: assign(({ context, event }) => ({
      answers: context.answers + 1,
      answeredAt: event.at,
      updatedAt: event.at,
    })),
    edit: assign(({ context, event }) => withEdit(context, event)),
    approve: assign(({ context, event }) => {
      assertEvent(event, 'approve');
      const next = withEdit(context, event);
      return Object.assign({}, next, approved(next, event.mode ?? usualMode(next)));
    }),
    reassign: assign(({ context, event }) => {
      assertEvent(event, ['choose', 'correct']);
      const proposal = 'added' in event ? withAdditions(context.proposal, event.added) : context.proposal;
      return { ...reassigned(context, event.step, event.to), proposal };
    }),
    start: assign(({ context, event }) => {
      assertEvent(event, 'step.started');
      return started(context, event.step, event.at);
    }),
    finish: assign(({ context, event }) => {
      assertEvent(event, ['step.finished', 'step.interrupted']);
      const result = 'result' in event ? event.result : { error: interruption, metadata: event.metadata };
      return finished(context, event.step, result, event.at);
    }),
    repeat: assign(({ context, event }) => {
      assertEvent(event, 'step.interrupted');
      return retried(context, event.step);
    }),
    retry: assign(({ context }) => retried(context, firstStep(context, 'failed'))),
    skip: assign(({ context }) => skipped(context, firstStep(context, 'failed'))),
    dropReroutes: assign({ reroutes: {} }),
  },
});

const pick = { guard: 'current', target: 'deciding', actions: ['count', 'reassign'] } as const;
const abort = { guard: 'current', target: 'aborted', actions: 'count' } as const;
const reject = { guard: 'current', target: 'rejected', actions: 'count' } as const;
const finish = { guard: 'step running', actions: 'finish' } as const;

export const runMachine = rules.createMachine({
  id: 'run',
  // The first fact, `proposed`, supplies the whole context.
  context: {} as RunContext,
  initial: 'new',
  states: {
    new: { on: { proposed: { target: 'classified', actions: 'propose' } } },

    classified: {
      always: [
        { guard: 'nothing fits', target: 'no-match' },
        { guard: 'unclear', target: 'awaiting-choice' },
        { target: 'deciding' },
      ],
    },

    'no-match': { on: { choose: pick, correct: pick } },

    'awaiting-choice': { on: { choose: pick, correct: pick, reject, abort } },

    // Every path to `running` leads through here, so these guards are the whole of consent and recovery.
    deciding: {
      always: [
        { guard: 'failure: ask', target: 'awaiting-recovery' },
        { guard: 'failure: abort', target: 'aborted' },
        { guard: 'failure: skip', actions: 'skip' },
        { guard: 'not approved', target: 'awaiting-approval' },
        { guard: 'steps left', target: 'running' },
        { guard: 'steps skipped', target: 'partial' },
        { target: 'completed' },
      ],
    },

    'awaiting-approval': {
      on: {
        approve: { guard: and(['current', 'mode offered']), target: 'deciding', actions: ['count', 'approve'] },
        edit: { guard: 'current', actions: ['count', 'edit'] },
        choose: { ...pick, guard: and(['current', 'step unsure']) },
        correct: { ...pick, guard: and(['current', 'step open']) },
        reject,
        abort,
      },
    },

    running: {
      always: { guard: 'idle', target: 'deciding' },
      on: {
        'step.started': { guard: 'step is next', actions: 'start' },
        'step.finished': finish,
        'step.interrupted': [{ guard: and(['step running', 'safe to repeat']), actions: ['finish', 'repeat'] }, finish],
        correct: { guard: and(['current', 'step open']), actions: ['count', 'reassign'] },
        abort: { guard: 'current', target: 'stopping', actions: ['count', 'dropReroutes'] },
      },
    },

    // Aborted, but a step has yet to stop. The run's status is still `running`.
    stopping: {
      always: { guard: not('steps running'), target: 'aborted' },
      on: { 'step.finished': finish, 'step.interrupted': finish },
    },

    'awaiting-recovery': {
      on: {
        retry: { guard: 'current', target: 'deciding', actions: ['count', 'retry'] },
        skip: { guard: 'current', target: 'deciding', actions: ['count', 'skip'] },
        correct: { ...pick, guard: and(['current', 'step open']) },
        abort,
      },
    },

    completed: { type: 'final' },
    partial: { type: 'final' },
    aborted: { type: 'final' },
    rejected: { type: 'final' },
  },
});
