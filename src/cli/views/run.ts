/** How a run reads. Each function gives lines that are safe to show. */
import type { Candidate, Run, Step, Terms } from '../../../machines/values.ts';
import { columns, dollars, duration, indented, oneLine, plural, safe } from '../../support/text.ts';
import type { Style } from '../style.ts';
import { constraintLines, type Look, OPTIONS_SHOWN, optionLines, stepLines } from './decision.ts';

const LAST_WORDS = { characters: 2000, lines: 12 };

const powers: Record<Terms['permissions'], string> = {
  read: 'may read files',
  edit: 'may edit files',
  unrestricted: 'may do anything that you can',
};

const price = (estimate: number | undefined): string =>
  estimate === undefined ? 'cost unknown' : estimate === 0 ? 'free' : `about ${dollars(estimate)}`;

function termLines({ permissions, allow, notice, runner, estimate, unavailable }: Terms, style: Style): string[] {
  if (unavailable) return [style.red(`unavailable: ${safe(unavailable)}`)];
  const granted = allow.length > 0 ? ` and use ${allow.join(', ')}` : '';
  const parts = [runner && `via ${oneLine(runner)}`, safe(powers[permissions] + granted), price(estimate)];
  return [style.dim(parts.filter(Boolean).join(' · ')), ...(notice ? [style.yellow(oneLine(notice, 400))] : [])];
}

/** What became of a step: its status, and its time, source and cost when known. */
export function outcomeOf(step: Step, style: Style): string {
  const paint = {
    done: style.green,
    failed: style.red,
    skipped: style.yellow,
    running: style.cyan,
    pending: style.dim,
  };
  const facts = [
    step.startedAt && step.endedAt && duration(step.endedAt - step.startedAt),
    step.source && `via ${oneLine(step.source)}`,
    step.cost && dollars(step.cost),
    step.attempts > 1 && `${step.attempts} attempts`,
  ].filter(Boolean);
  const status = paint[step.status](step.status === 'pending' ? 'not run' : step.status);
  return status + style.dim(facts.map((fact) => ` · ${fact}`).join(''));
}

export const isAhead = (step: Step): boolean => step.status !== 'done' && step.status !== 'skipped';

export function planLines(run: Run, look: Look): string[] {
  const { style } = look;
  const details = (step: Step) => (isAhead(step) ? termLines(step.terms, style) : [outcomeOf(step, style)]);
  return [
    style.bold(`Plan: ${plural(run.steps.length, 'step')}`) + style.dim(` · ${estimateOf(run)}`),
    ...run.steps.flatMap((step, at) => stepLines(step, at + 1, look, details(step))),
    ...givenLines(run),
  ];
}

function estimateOf({ steps, budget }: Run): string {
  const estimates = steps.filter(isAhead).map(({ terms }) => terms.estimate);
  const known = estimates.reduce<number>((sum, estimate) => sum + (estimate ?? 0), 0);
  const partly = known > 0 ? `${price(known)}, and some cost unknown` : price(undefined);
  return (
    (estimates.includes(undefined) ? partly : price(known)) +
    (budget === undefined ? '' : ` · budget ${dollars(budget)}`)
  );
}

const givenLines = ({ constraints, files }: Run): string[] => [
  ...constraintLines(constraints),
  ...(files.length > 0 ? [`  Files: ${oneLine(files.join(', '), 500)}`] : []),
];

/** The first step whose agent is in doubt, and the agents to offer for it. */
export function doubtOf(run: Run): { step: number; options: Candidate[] } | undefined {
  const at = run.steps.findIndex((step) => step.alternatives && isAhead(step));
  if (at < 0 && run.status !== 'awaiting-choice') return undefined;
  return {
    step: Math.max(at, 0) + 1,
    options: (run.steps[at]?.alternatives ?? run.candidates).slice(0, OPTIONS_SHOWN),
  };
}

function choiceLines(run: Run, look: Look): string[] {
  const doubt = doubtOf(run);
  if (!doubt) return [];
  const subject = run.steps.length > 1 ? `step ${doubt.step}` : 'this';
  return [look.style.bold(`Which agent should take ${subject}?`), ...optionLines(doubt.options, look)];
}

/** The end of what a failed step printed. Test runners and linters explain themselves on stdout. */
function lastWords({ error, output = '' }: Step, style: Style): string[] {
  const tail = error ? safe(output.slice(-LAST_WORDS.characters).toWellFormed()).trimEnd() : '';
  if (!tail) return [];
  return tail
    .split('\n')
    .slice(-LAST_WORDS.lines)
    .map((line) => `${style.dim('│')} ${line}`);
}

export function failureLines(step: Step, number: number, total: number, style: Style): string[] {
  const { agent, error } = step;
  if (!error) return [];
  const heading = `✗ Step ${number} of ${total} (${oneLine(agent)}) failed: ${oneLine(error.kind)}`;
  return [style.red(heading), indented(error.message, '  '), ...lastWords(step, style).map((line) => `  ${line}`)];
}

/** What a run that waits for a choice or an approval is asking. */
export function proposalLines(run: Run, look: Look): string[] {
  const lone = run.status === 'awaiting-choice' && run.steps.length <= 1;
  return [...(lone ? [] : planLines(run, look)), ...choiceLines(run, look)];
}

function statusOf({ status, orphaned }: Run, style: Style): string {
  if (orphaned) return style.red(`${status} (its process died)`);
  if (status === 'completed') return style.green(status);
  if (status === 'running') return style.cyan(status);
  return (status.startsWith('awaiting') || status === 'partial' ? style.yellow : style.red)(status);
}

/** How an ended run went. */
export const endingLines = (run: Run, style: Style): string[] => [
  safe(run.summary ?? ''),
  `${style.dim(`Run ${run.id} ·`)} ${statusOf(run, style)}`,
];

/** All of a run but its outputs. */
export function runLines(run: Run, look: Look): string[] {
  const { style } = look;
  const details = (step: Step) => [
    ...(step.status === 'pending' && !run.summary ? termLines(step.terms, style) : [outcomeOf(step, style)]),
    step.error ? safe(`${step.error.kind}: ${step.error.message}`).trimEnd() : '',
    ...lastWords(step, style),
  ];
  const spent = run.cost > 0 ? ` · ${dollars(run.cost)}` : '';
  return [
    `${style.bold(`Run ${run.id}`)}  ${statusOf(run, style)}${style.dim(` · revision ${run.revision}${spent}`)}`,
    style.dim(oneLine(`${new Date(run.createdAt).toLocaleString()} · session ${run.session} · ${run.cwd}`, 500)),
    '',
    indented(run.request, '  '),
    '',
    ...run.steps.flatMap((step, at) => stepLines(step, at + 1, look, details(step))),
    ...givenLines(run),
    ...(run.summary ? ['', safe(run.summary)] : choiceLines(run, look)),
  ];
}

export function runTable(runs: Run[], style: Style): string[] {
  const rows = runs.map((run) => [
    run.id,
    statusOf(run, style),
    `${run.steps.filter((step) => step.status === 'done').length}/${run.steps.length}`,
    age(Date.now() - run.createdAt),
    oneLine(run.request, 60),
  ]);
  return columns([['RUN', 'STATUS', 'DONE', 'AGE', 'REQUEST'].map(style.dim), ...rows]);
}

function age(milliseconds: number): string {
  const minutes = Math.floor(milliseconds / 60_000);
  if (minutes < 60) return minutes < 1 ? 'now' : `${minutes}m`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)}h` : `${Math.floor(minutes / 1440)}d`;
}
