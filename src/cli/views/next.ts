import type { AnswerName, Mode, Run } from '../../../machines/values.ts';
import { columns, shellWord } from '../../support/text.ts';
import type { CommonOptions } from '../options.ts';
import type { Style } from '../style.ts';
import { doubtOf } from './run.ts';

type Hint = [command: string, purpose: string];

export const modeLabels: Record<Mode, string> = {
  sequential: 'in order',
  parallel: 'side by side',
  primary: 'primary agent alone',
};

/** What a plain approval means: the mode that was asked for with the request, while it is on offer. */
export const usualMode = ({ mode, modes }: Run): Mode => (modes.includes(mode) ? mode : 'sequential');

/** The commands that continue a run, ready to paste. There are none once it has ended. */
export function nextLines(run: Run, options: CommonOptions, style: Style): string[] {
  const hints = hintsFor(run);
  if (hints.length === 0) return [];
  // What was given for this command alone is needed again by the next.
  const again =
    (options.trust ? ' --trust' : '') + (options.temporal ? ` --temporal ${shellWord(options.temporal)}` : '');
  const rows = hints.map(([command, purpose]) => [`  routeslip ${command}${again}`, style.dim(`# ${purpose}`)]);
  const heading = run.status === 'no-match' ? 'Rephrase the request, or pick an agent:' : `To continue run ${run.id}:`;
  return [heading, ...columns(rows)];
}

function hintsFor(run: Run): Hint[] {
  const { id, revision } = run;
  const doubt = doubtOf(run);
  const step = doubt && run.steps.length > 1 ? ` --step ${doubt.step}` : '';
  const approve = `approve ${id} --revision ${revision}`;
  const byAnswer: Record<AnswerName, Hint[]> = {
    choose:
      doubt?.options.map(({ agent }) => [`choose ${id} ${shellWord(agent)}${step}`, 'pick this agent']) ??
      (run.status === 'no-match' ? [[`choose ${id} AGENT`, 'send it to that agent']] : []),
    approve: run.modes.map((mode) =>
      mode === usualMode(run) ? [approve, 'run it'] : [`${approve} --${mode}`, `run it: ${modeLabels[mode]}`],
    ),
    edit: [[`approve ${id} --plan FILE`, 'run your own steps instead']],
    reject: [[`reject ${id}`, 'run nothing']],
    retry: [[`retry ${id}`, 'try the failed step again']],
    skip: [[`skip ${id}`, 'go on without it']],
    abort: run.answers.includes('reject') ? [] : [[`abort ${id}`, 'stop here']],
    correct: [],
  };
  const answers = Object.entries(byAnswer).flatMap(([name, hints]) =>
    run.answers.includes(name as AnswerName) ? hints : [],
  );
  if (run.orphaned) return [[`resume ${id}`, 'its process died: pick it up'], ...answers];
  return answers;
}
