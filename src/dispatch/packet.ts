/** The Routed Task packet: a handoff as the text that an agent reads. */
import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Handoff, Output } from '../../machines/work.ts';
import { writeAtomically } from '../support/files.ts';

/** The longest outputs, in characters, that each kind of reader gets inline. Longer ones go by file. */
const inlineLimits = {
  program: { previous: 128 * 1024, earlier: -1 },
  function: { previous: 128 * 1024, earlier: 4096 },
  // It cannot read our files.
  remote: { previous: Infinity, earlier: Infinity },
};
export type Reader = keyof typeof inlineLimits;

const listedForFunctions = 8;

const lineEnd = /[\n\r\v\f\x85\u2028\u2029]/;

/** Holds the files that packets name, and nothing else, so an agent may be given leave to read it. */
export const outputsFolder = (folder: string): string => join(folder, 'outputs');

/** Also writes, under the run's `folder`, each output that the packet gives by file. */
export function packetOf(handoff: Handoff, folder: string, reader: Reader = 'program'): string {
  const { step, total, task, constraints } = handoff;
  const previous = handoff.outputs.at(-1);
  const previousText =
    previous && previous.text.length > inlineLimits[reader].previous
      ? `Too large to include here. Read all of it in ${fileOf(previous, folder)}`
      : previous?.text;
  return (
    '### Routed Task\n' +
    entry('**Original request:**', handoff.request) +
    entry('**Classified intent:**', handoff.intent) +
    entry('**Target agent:**', handoff.agent) +
    entry('**Routing reason:**', handoff.reason) +
    (total > 1 ? entry('**Your step:**', `${step} of ${total}: ${task}`) : '') +
    entry('**Context:**', contextOf(handoff, folder, reader)) +
    entry('**Previous step output:**', previousText) +
    entry('**Constraints:**', constraints.length > 1 ? `- ${constraints.join('\n- ')}` : constraints[0])
  );
}

function contextOf(handoff: Handoff, folder: string, reader: Reader): string {
  const { task, outputs, lastError } = handoff;
  let text = '';
  // A plan of one step has no "Your step", yet its task can be narrower than the request.
  if (handoff.total === 1 && task.trim() !== handoff.request.trim()) text += entry('Your task:', task);
  for (const file of handoff.files) text += entry('File:', file);
  for (const url of handoff.urls) text += entry('URL:', url);
  if (handoff.context) text += entry('From the user:', handoff.context);
  // A function is handed them all as data, so a long chain need not repeat every one in every packet.
  const unlisted = reader === 'function' ? Math.max(0, outputs.length - 1 - listedForFunctions) : 0;
  if (unlisted > 0) text += entry('Earlier outputs:', `the first ${unlisted} are in the \`outputs\` of this call`);
  for (const output of outputs.slice(unlisted, -1)) {
    text +=
      output.text.length > inlineLimits[reader].earlier
        ? entry('Earlier output:', `${originOf(output)} is in ${fileOf(output, folder)}`)
        : entry(`Output of ${originOf(output)}:`, output.text);
  }
  if (handoff.skipped.length > 0) text += entry('Note:', skipNote(handoff));
  if (lastError) text += entry(`The last attempt failed (${lastError.kind}):`, lastError.message);
  return text;
}

function skipNote({ skipped, outputs }: Handoff): string {
  const previous = outputs.at(-1);
  const instead = previous ? `the previous step output is from ${originOf(previous)}` : 'there is no previous output';
  return `${skipped.map(originOf).join(' and ')} ${skipped.length > 1 ? 'were' : 'was'} skipped, so ${instead}.`;
}

const originOf = ({ step, agent, run }: Omit<Output, 'text'>) =>
  step === 0 ? `the previous turn (${agent})` : `step ${step} (${agent})${run ? ` of run ${run}` : ''}`;

/** A label and its value, ending in a line feed. The value is never altered: several lines get a fence instead. */
function entry(label: string, value: string | undefined): string {
  if (!value || value === '\n') return `${label} N/A\n`;
  const firstEnd = value.search(lineEnd);
  if (firstEnd < 0) return `${label} ${value}\n`;
  const ended = value.endsWith('\n');
  if (ended && firstEnd === value.length - 1) return `${label} ${value}`;
  const fence = fenceFor(value);
  return `${label}\n${fence}\n${value}${ended ? '' : '\n'}${fence}\n`;
}

/** More backticks than stand together anywhere in the text, so that the text cannot close it. */
function fenceFor(text: string): string {
  let longest = 2;
  for (let start = text.indexOf('```'), end = 0; start >= 0; start = text.indexOf('```', end)) {
    for (end = start + 3; text[end] === '`'; ) end++;
    longest = Math.max(longest, end - start);
  }
  return '`'.repeat(longest + 1);
}

function fileOf({ step, text, run }: Output, folder: string): string {
  const file = join(outputsFolder(folder), `${run ? `${run}-` : ''}step-${step}.txt`);
  // A finished step's output never changes, so it is written again only if a power cut left the file short.
  const size = statSync(file, { throwIfNoEntry: false })?.size ?? -1;
  if (size < text.length) writeAtomically(file, text);
  return file;
}
