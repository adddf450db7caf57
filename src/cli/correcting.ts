import type { Additions } from '../../machines/facts.ts';
import type { Run } from '../../machines/values.ts';
import { detailsOf } from '../routing/decide.ts';
import { readCorrection } from '../routing/utterance.ts';
import type { CorrectOptions } from '../runs/api.ts';
import type { Terminal } from './terminal.ts';
import { trusting } from './trust-prompt.ts';

/** Re-routes, and acknowledges what was learned. */
export async function correct(terminal: Terminal, agent: string, options: CorrectOptions) {
  const {
    coordinator,
    progress,
    options: { session },
  } = terminal;
  const result = await trusting(terminal, () => coordinator.correct(agent, { session, ...options }));
  progress.learned(result.correction);
  return result;
}

/** Acts on "no, this should go to X instead". Undefined when `text` is no correction. */
export async function correctBySpeech(
  terminal: Terminal,
  text: string,
  options: CorrectOptions = {},
): Promise<Run | undefined> {
  const catalog = options.catalog ?? (await terminal.coordinator.catalog(options.run));
  const spoken = readCorrection(text, catalog);
  if (!spoken) return undefined;
  const added = spoken.rest ? withRemark(spoken.rest, options.added) : options.added;
  return (await correct(terminal, spoken.agent, { ...options, step: spoken.step, added, catalog })).run;
}

/** Whatever else a correction said is passed on whole, and the rules, files and URLs in it each in their own field. */
function withRemark(remark: string, given: Additions = {}): Additions {
  // A rule is read as one only after a task. By itself, it would be the task.
  const { constraints, files, urls } = detailsOf(`do it, ${remark}`);
  return {
    constraints: [...(given.constraints ?? []), ...constraints],
    files: [...(given.files ?? []), ...files],
    urls,
    context: [given.context, `Said with a correction: ${remark}`].filter(Boolean).join('\n'),
  };
}

/** `--yes` after a correction: it approves the plan again, but never one with an unsure step. */
export async function approveAgain(terminal: Terminal, run: Run): Promise<Run> {
  if (!run.answers.includes('approve') || run.answers.includes('choose')) return run;
  return trusting(terminal, () => terminal.coordinator.approve(run.id, { revision: run.revision }));
}
