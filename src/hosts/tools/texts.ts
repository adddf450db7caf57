/** What the tools say in words. Plans and runs read as they do at a terminal; what to do next is put as tool calls. */
import type { AnswerName, Decision, Run } from '../../../machines/values.ts';
import type { Style } from '../../cli/style.ts';
import { decisionLines, type Look } from '../../cli/views/decision.ts';
import { doubtOf, planLines, runLines } from '../../cli/views/run.ts';
import type { Listing } from '../../registry/listing.ts';
import type { Catalog } from '../../routing/catalog-types.ts';
import { messageOf, RouteslipError } from '../../support/errors.ts';
import { oneLine } from '../../support/text.ts';
import type { ShownRun, ShownStep } from './excerpts.ts';

const plain: Style = { bold: String, dim: String, red: String, green: String, yellow: String, cyan: String };
export const look: Look = { style: plain, reasons: true };

/** Most clients give up on a request after 60 seconds. */
export const patienceSeconds = 50;

const call = (tool: string, input: object): string => `${tool} ${JSON.stringify(input)}`;

export const planText = (run: Run): string => planLines(run, look).join('\n');

export function failureText(error: unknown): string {
  const untrusted = error instanceof RouteslipError && error.code === 'untrusted';
  return messageOf(error) + (untrusted ? ' Only the user may decide that, so tell them. Nothing was run.' : '');
}

export function decisionText(decision: Decision, catalog: Catalog): string {
  return [...decisionLines(decision, catalog, look), 'Nothing was run. route_agent dispatches a task.'].join('\n');
}

export function listingText(page: Listing & { total: number; nextOffset?: number }): string {
  const { agents, problems, total, nextOffset } = page;
  const entries = agents.flatMap(({ name, kind, description, triggers, useWhen, avoidWhen }) => [
    `${oneLine(name)} (${kind}): ${oneLine(description, 500)}`,
    ...Object.entries({ Triggers: triggers, 'Use when': useWhen, 'Avoid when': avoidWhen })
      .filter(([, phrases]) => phrases?.length)
      .map(([label, phrases]) => `  ${label}: ${oneLine(phrases.join(', '), 500)}`),
  ]);
  const more = nextOffset === undefined ? '' : ` For more, call again with "offset": ${nextOffset}.`;
  return [
    `Agents: ${agents.length} of ${total}.${more}`,
    ...entries,
    ...problems.map(({ file, message }) => oneLine(`Problem in ${file}: ${message}`, 1000)),
  ].join('\n');
}

/** Outputs come last, so that nothing which routeslip says follows what an agent wrote. */
export function runText(run: ShownRun): string {
  const outputs = run.steps.map((step, at) => outputText(run, step, at + 1));
  return [runLines(run, look).join('\n').trimEnd(), nextLines(run).join('\n'), ...outputs].filter(Boolean).join('\n\n');
}

function outputText({ id }: Run, { agent, output, excerpt }: ShownStep, step: number): string {
  if (output === undefined) return '';
  const offset = excerpt?.nextOffset;
  const part = excerpt ? `, ${output.length} of ${excerpt.length} characters from offset ${excerpt.offset}` : '';
  const rest = offset === undefined ? '' : `. To read on: ${call('get_run', { run: id, step, offset })}`;
  return `── Output of step ${step} (${oneLine(agent)})${part}${rest} ──\n${output}`;
}

function nextLines(run: Run): string[] {
  const { id, revision } = run;
  const answer = (name: AnswerName, more?: object) => call('answer_run', { run: id, answer: name, ...more });
  if (run.orphaned) {
    return [`A step may be half done. Ask the user, then call ${answer('retry')} or ${answer('abort')}.`];
  }
  if (run.status === 'running') {
    return [`It is still going. Do not submit it again: ${call('get_run', { run: id, wait: patienceSeconds })} waits.`];
  }
  const details: Partial<Record<AnswerName, object>> = {
    approve: { revision },
    choose: { agent: 'NAME', step: run.steps.length > 1 ? doubtOf(run)?.step : undefined },
  };
  const offered = run.answers.filter((name) => name !== 'edit' && name !== 'correct');
  if (offered.length === 0) return [];
  const lead = run.status === 'no-match' ? 'No agent fits, so nothing ran; list_agents shows them all.' : 'It waits.';
  return [
    `${lead} The answer is the user's: show them this and ask, then pass on what they say with one of:`,
    ...offered.map((name) => `  ${answer(name, details[name])}`),
  ];
}
