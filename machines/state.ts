/** How an engine drives the run machine: apply a fact, then ask what to start and what to stop. */
import { type AnyActorScope, createActor, type SnapshotFrom } from 'xstate';
import { startable } from './context.ts';
import type { Fact } from './facts.ts';
import { runMachine } from './run.ts';
import type { Status } from './values.ts';

export type RunState = SnapshotFrom<typeof runMachine>;

const idle = createActor(runMachine);
export const unborn = idle.getSnapshot();

// XState's `transition()` builds a whole actor for each call. This machine has no effects, so one scope serves them all.
const ignore = () => {};
const scope: AnyActorScope = {
  self: idle,
  system: idle.system,
  id: '',
  sessionId: '',
  logger: ignore,
  defer: ignore,
  emit: ignore,
  stopChild: ignore,
  actionExecutor: ignore,
};

/** The state after a fact, or undefined when the run cannot take it. */
export function apply(state: RunState, fact: Fact): RunState | undefined {
  if (state.status !== 'active') return undefined;
  const next = runMachine.transition(state, fact, scope);
  return next.context === state.context ? undefined : next;
}

export const statusOf = ({ value }: RunState): Status => (value === 'stopping' ? 'running' : (value as Status));

/** The steps to start now, by number. Store `step.started` before starting one. */
export const stepsToStart = (state: RunState): number[] => (state.value === 'running' ? startable(state.context) : []);

export const runningSteps = ({ context }: RunState): number[] =>
  context.steps.flatMap((step, index) => (step.status === 'running' ? [index + 1] : []));

/** Whether a running step is no longer wanted. Cancel it, and report `step.finished` once it has stopped. */
export const isUnwanted = (state: RunState, step: number): boolean =>
  state.value === 'stopping' || step in state.context.reroutes;
