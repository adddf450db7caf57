/** A run as faces show it. */

import type { RunContext } from './context.ts';
import { answersOf, offeredModes } from './offers.ts';
import { type RunState, statusOf } from './state.ts';
import type { Run } from './values.ts';

const labels = { done: 'done', failed: 'failed', skipped: 'skipped', pending: 'not run', running: 'running' };

function brief(text: string): string {
  const line = text.slice(0, 400).trim().replace(/\s+/g, ' ');
  return line.length > 100 ? `${line.slice(0, 99).toWellFormed()}…` : line;
}

function summaryOf({ steps, worktrees }: RunContext): string {
  const counts = new Map<string, number>([[labels.done, 0]]);
  const lines: string[] = [];
  for (const [index, step] of steps.entries()) {
    const label = labels[step.status];
    counts.set(label, (counts.get(label) ?? 0) + 1);
    const cause = step.error ? ` (${step.error.kind}: ${brief(step.error.message)})` : '';
    lines.push(`${index + 1}. ${step.agent}, ${label}: ${brief(step.task)}${cause}`);
  }
  // They are held in the order in which their steps ended. A branch's name has its step's number.
  const inOrder = worktrees.toSorted((a, b) => a.branch.localeCompare(b.branch, 'en', { numeric: true }));
  const merges = inOrder.flatMap(({ branch, commands }) => [
    `To merge ${branch}:`,
    ...commands.map((line) => `  ${line}`),
  ]);
  const totals = [...counts].map(([label, count]) => `${count} ${label}`).join(', ');
  return [`Of ${steps.length} ${steps.length === 1 ? 'step' : 'steps'}: ${totals}.`, ...lines, ...merges].join('\n');
}

export function viewOf(state: RunState): Run {
  const { proposal, steps, revision, mode, cost, createdAt, updatedAt } = state.context;
  const { id, session, request, candidates, complexity, constraints, files, budget, cwd } = proposal;
  const run: Run = {
    id,
    revision,
    session,
    request,
    status: statusOf(state),
    // Copies, so that a caller who changes a run, say to build a new plan, does not change what was approved.
    steps: steps.map((step) => ({ ...step, terms: { ...step.terms } })),
    cost,
    answers: answersOf(state),
    modes: offeredModes(state),
    mode,
    candidates: candidates.map((candidate) => ({ ...candidate })),
    complexity,
    constraints: [...constraints],
    files: [...files],
    cwd,
    createdAt,
    updatedAt,
  };
  if (budget !== undefined) run.budget = budget;
  if (state.status === 'done') run.summary = summaryOf(state.context);
  return run;
}

export const withoutOutputs = (run: Run): Run => ({
  ...run,
  steps: run.steps.map(({ output: _output, ...step }) => step),
});
