import type { RunContext } from './context.ts';
import type { Step } from './values.ts';
import type { Earlier, Handoff } from './work.ts';

/** What the budget still allows a step. Steps that started beside it have their estimates set aside first. */
function budgetLeft({ proposal, steps, cost, overBudget }: RunContext, number: number): number | undefined {
  if (proposal.budget === undefined || overBudget.includes(number)) return undefined;
  const others = steps.filter((step, index) => step.status === 'running' && index !== number - 1);
  return others.reduce((left, step) => left - (step.terms.estimate ?? 0), proposal.budget - cost);
}

export function earlierThan({ proposal: { previous, earlier }, steps, mode }: RunContext, number: number): Earlier {
  const outputs = previous ? [previous] : [...(earlier?.outputs ?? [])];
  let skipped = [...(earlier?.skipped ?? [])];
  for (let step = 1; step < number && mode !== 'parallel'; step++) {
    const { agent, status, output = '' } = steps[step - 1] as Step;
    if (status === 'skipped') skipped.push({ step, agent });
    if (status !== 'done') continue;
    outputs.push({ step, agent, text: output });
    if (skipped.length > 0) skipped = [];
  }
  return { outputs, skipped };
}

/** All that a step is to be given. Call it with the state right after that step's `step.started`. */
export function handoffOf(context: RunContext, number: number): Handoff {
  const { proposal, steps, mode } = context;
  const { task, agent, intent, reason, lastError, terms, revision = 1 } = steps[number - 1] as Step;
  const { outputs, skipped } = earlierThan(context, number);
  return {
    run: proposal.id,
    request: proposal.request,
    step: number,
    total: steps.length,
    task,
    agent,
    intent,
    reason,
    cwd: proposal.cwd,
    files: proposal.files,
    urls: proposal.urls,
    context: proposal.context,
    constraints: proposal.constraints,
    outputs,
    skipped,
    lastError,
    budget: budgetLeft(context, number),
    // An edit can give a step's number to another, so after one the revision is part of the name.
    worktree:
      mode === 'parallel' && terms.edits ? `${proposal.id}-${number}${revision > 1 ? `-r${revision}` : ''}` : undefined,
  };
}
