/** `routeslip run`. */
import type { Plan, Run, SubmitOptions } from '../../machines/values.ts';
import type { Seen } from '../runs/api.ts';
import { givenAt } from './answering.ts';
import { attend } from './attend.ts';
import { approveAgain, correctBySpeech } from './correcting.ts';
import { taskOf } from './input.ts';
import type { CommonOptions } from './options.ts';
import { conclude, withTerminal } from './terminal.ts';
import { trusting } from './trust-prompt.ts';

export interface RunOptions
  extends CommonOptions,
    Pick<SubmitOptions, 'yes' | 'agent' | 'context' | 'parallel' | 'onFailure' | 'budget'> {
  plan?: string;
  file?: string[];
  constraint?: string[];
}

export const planIn = async (file: string | undefined): Promise<Plan | undefined> =>
  file === undefined ? undefined : (await import('../registry/plan-file.ts')).readPlanFile(file);

export async function submitTask(words: string[], options: RunOptions): Promise<void> {
  const { session, yes, agent, context, parallel, onFailure, budget, file: files, constraint: constraints } = options;
  const plan = await planIn(options.plan);
  const task = plan && words.length === 0 ? plan.map((step) => step.task).join('\n') : await taskOf(words);
  const given = { session, yes, agent, context, parallel, onFailure, budget, files, constraints, plan };
  const added = { files, constraints, context };

  await withTerminal(options, async (terminal, catalog) => {
    const submit = (request: string, seen?: Seen): Promise<Run> =>
      trusting(terminal, () => terminal.coordinator.submit(request, { ...given, ...seen }));
    const corrected =
      plan || agent !== undefined ? undefined : await correctBySpeech(terminal, task, { givenAt, added, catalog });
    const run =
      corrected && yes ? await approveAgain(terminal, corrected) : (corrected ?? (await submit(task, { catalog })));
    conclude(terminal, await attend(terminal, run, { rephrase: submit }));
  });
}
