/** What a run knows, and how each fact changes it. When a fact is allowed is for the machine in run.ts to say. */
import type { Additions, PlannedStep, Proposal } from './facts.ts';
import type { Mode, Step } from './values.ts';
import type { StepResult, Worktree } from './work.ts';

export interface RunContext {
  proposal: Proposal;
  steps: Step[];
  revision: number;
  /** The steps may start: the user approved them, or there is one and it needs no approval. */
  approved: boolean;
  mode: Mode;
  cost: number;
  /** Running steps that were corrected, by number, each with what replaces it once it has stopped. */
  reroutes: Record<number, PlannedStep>;
  /** Steps that the user chose to run although the budget stopped them. */
  overBudget: number[];
  /** Every worktree that holds work, also that of a step which has since been replaced. */
  worktrees: Worktree[];
  answers: number;
  answeredAt: number;
  createdAt: number;
  updatedAt: number;
}

type Change = Partial<RunContext>;

/** A copy with changes. On Node 20, a spread that adds keys is several times slower, and so is each read of its result. */
const changed = (step: PlannedStep, change: Partial<Step>, more?: Partial<Step>) =>
  Object.assign({}, step, change, more) as Step;

const pending = (step: PlannedStep, attempts = 0) => changed(step, { status: 'pending', attempts });
const needsApproval = (steps: readonly PlannedStep[]) => steps.length > 1 || steps.some((step) => step.terms.confirm);

export const has = (context: RunContext, status: Step['status']): boolean =>
  context.steps.some((step) => step.status === status);

/** The number of the first step in this status, or 0. */
export const firstStep = (context: RunContext, status: Step['status']): number =>
  context.steps.findIndex((step) => step.status === status) + 1;

function withStep(context: RunContext, number: number, change: (step: Step) => Step): Step[] {
  const step = context.steps[number - 1];
  return step ? context.steps.with(number - 1, change(step)) : context.steps;
}

export function proposed(proposal: Proposal, at: number): RunContext {
  const consented = proposal.yes && !proposal.steps.some((step) => step.alternatives);
  return {
    proposal,
    steps: proposal.steps.map((step) => pending(step)),
    revision: 1,
    approved: consented || !needsApproval(proposal.steps),
    mode: proposal.parallel ? 'parallel' : 'sequential',
    cost: 0,
    reroutes: {},
    overBudget: [],
    worktrees: [],
    answers: 0,
    answeredAt: 0,
    createdAt: at,
    updatedAt: at,
  };
}

/** The ways in which the plan may be approved. Steps that edit need worktrees, and those start from a clean tree. */
export function modesOf({ proposal, steps }: RunContext, cleanTree = proposal.cleanTree): Mode[] {
  const modes: Mode[] = ['sequential'];
  if (!proposal.separable || steps.length < 2) return modes;
  if (cleanTree || !steps.some((step) => step.terms.edits)) modes.push('parallel');
  if (proposal.complexity === 'multi-intent' && steps.every((step) => step.attempts === 0)) modes.push('primary');
  return modes;
}

/** The steps that may start now: one at a time unless they run side by side, and none past an unanswered failure. */
export function startable({ approved, mode, steps }: RunContext): number[] {
  const inOrder = mode !== 'parallel';
  const numbers: number[] = [];
  for (let at = 0; approved && at < steps.length; at++) {
    const { status } = steps[at] as Step;
    if (status === 'failed' || (inOrder && status === 'running')) return [];
    if (status === 'pending' && !(inOrder && numbers.length > 0)) numbers.push(at + 1);
  }
  return numbers;
}

export function edited(context: RunContext, steps: PlannedStep[]): Change {
  const settled = context.steps.filter((step) => step.status !== 'pending');
  return { steps: [...settled, ...steps.map((step) => pending(step))], revision: context.revision + 1, overBudget: [] };
}

/** The mode of an approval that names none: the one asked for with the request, while there are steps to share it. */
export const usualMode = (context: RunContext): Mode => (context.steps.length > 1 ? context.mode : 'sequential');

export function approved(context: RunContext, mode: Mode): Change {
  const settle = ({ alternatives: _settled, ...step }: Step) => step;
  const steps = context.steps.map((step) => (step.alternatives ? settle(step) : step));
  if (mode !== 'primary') return { approved: true, mode, steps };
  const { candidates, request } = context.proposal;
  const primary = steps.find((step) => step.agent === candidates[0]?.agent) ?? steps[0];
  return { approved: true, mode, steps: primary ? [{ ...primary, task: request }] : [] };
}

export function withAdditions(proposal: Proposal, added: Additions = {}): Proposal {
  const joined = (key: 'files' | 'urls' | 'constraints') => [...new Set([...proposal[key], ...(added[key] ?? [])])];
  const context = [proposal.context, added.context].filter(Boolean).join('\n') || undefined;
  return { ...proposal, files: joined('files'), urls: joined('urls'), constraints: joined('constraints'), context };
}

/** Gives a step to another agent. A plan must then be approved again; a single step only if its agent asks for that. */
export function reassigned(context: RunContext, number: number, to: PlannedStep): Change {
  const change = { revision: context.revision + 1, approved: context.steps.length < 2 && !to.terms.confirm };
  if (context.steps.length === 0) return { ...change, steps: [pending(to)] };
  if (context.steps[number - 1]?.status === 'running') {
    return { ...change, reroutes: { ...context.reroutes, [number]: to } };
  }
  return {
    ...change,
    steps: withStep(context, number, ({ attempts }) => pending(to, attempts)),
    overBudget: context.overBudget.filter((step) => step !== number),
  };
}

export const started = (context: RunContext, number: number, at: number): Change => ({
  steps: withStep(context, number, (step) =>
    changed(step, { status: 'running', attempts: step.attempts + 1, revision: context.revision, startedAt: at }),
  ),
  updatedAt: at,
});

export function finished(context: RunContext, number: number, result: StepResult, at: number): Change {
  const to = context.reroutes[number];
  const steps = withStep(context, number, (step) => {
    const attempts = step.attempts - 1 + (result.attempts ?? 1);
    if (to) return pending(to, attempts);
    const status = result.error ? 'failed' : 'done';
    const next = changed(step, result, { status, attempts, endedAt: at });
    if (step.cost !== undefined) next.cost = step.cost + (result.cost ?? 0);
    return next;
  });
  const left = context.mode === 'parallel' ? (result.metadata?.worktree as Worktree | undefined) : undefined;
  const worktrees = left ? [...context.worktrees.filter(({ path }) => path !== left.path), left] : context.worktrees;
  const change = { steps, worktrees, cost: context.cost + (result.cost ?? 0), updatedAt: at };
  if (!to) return change;
  const { [number]: _replaced, ...reroutes } = context.reroutes;
  return { ...change, reroutes };
}

export function retried(context: RunContext, number: number): Change {
  const overBudget = context.steps[number - 1]?.error?.kind === 'budget';
  return {
    steps: withStep(context, number, ({ error, output: _output, endedAt: _ended, ...step }) =>
      error && !overBudget ? { ...step, status: 'pending', lastError: error } : { ...step, status: 'pending' },
    ),
    overBudget: overBudget ? [...context.overBudget, number] : context.overBudget,
  };
}

export const skipped = (context: RunContext, number: number): Change => ({
  steps: withStep(context, number, (step) => ({ ...step, status: 'skipped' })),
});
