/** Values cut to a size that a model's context can take. What is cut from an output can be read page by page. */
import * as z from 'zod';
import { Run, Step } from '../../../machines/values.ts';
import type { Skim } from '../../runs/api.ts';
import type { Text } from '../../runs/text.ts';
import { RouteslipError } from '../../support/errors.ts';
import { limits } from '../../support/limits.ts';
import { endAt } from '../../support/pieces.ts';

/** Characters of output in one reply, over all its steps. */
export const outputRoom = 24_000;

/** Characters shared by the request and the steps' tasks, which the caller has already seen. */
const echoRoom = 16_000;

const Excerpt = z.object({
  offset: z.int(),
  length: z.int().describe('Of the whole output'),
  nextOffset: z.int().optional().describe('Give this to get_run, with the step, to read on'),
});

export const ShownRun = Run.extend({
  steps: z.array(Step.extend({ excerpt: Excerpt.optional().describe('Present when `output` is only a part') })),
});
export type ShownRun = z.infer<typeof ShownRun>;
export type ShownStep = ShownRun['steps'][number];

export interface Page {
  step?: number;
  offset?: number;
  limit?: number;
}

/** A copy in which no text is much longer than `room`, and no list longer than a plan can be. */
export function abridged<Value>(value: Value, room: number): Value {
  const cut = (_key: string, part: unknown) => {
    if (Array.isArray(part)) return part.slice(0, limits.steps);
    return typeof part === 'string' && part.length > room ? `${part.slice(0, endAt(part, room))}…` : part;
  };
  return JSON.parse(JSON.stringify(value, cut));
}

export const roomPerText = (steps: readonly unknown[]): number =>
  Math.max(200, Math.floor(echoRoom / (steps.length + 1)));

/** With `step`, the room goes to that step's output alone. */
export function shownRun(
  run: Run,
  { step, offset = 0, limit = outputRoom }: Page = {},
  outputs: Skim['outputs'] = run.steps.map(({ output }) => output),
): ShownRun {
  const wanted = step ?? (offset > 0 ? onlyStep(run) : undefined);
  if (wanted && !run.steps[wanted - 1]) throw new RouteslipError('unknown', `Run ${run.id} has no step ${wanted}.`);
  const share = fairShare(outputs, limit);
  const steps = run.steps.map(({ output: _whole, ...rest }, at) => {
    const output = outputs[at];
    // The cause of a failure stands at the end of its message, and someone has to decide by it.
    const shown = abridged(rest, rest.status === 'failed' ? echoRoom / 2 : roomPerText(run.steps));
    if (output === undefined) return shown;
    if (wanted === at + 1) return { ...shown, ...partOf(output, offset, limit) };
    return { ...shown, ...partOf(output, 0, wanted ? 0 : share) };
  });
  return { ...abridged({ ...run, steps: [] }, echoRoom / 2), summary: run.summary, steps };
}

function onlyStep({ id, steps }: Run): number {
  if (steps.length > 1) throw new RouteslipError('usage', `Run ${id} has several steps. Give "step" with "offset".`);
  return 1;
}

/** The most that any one output may take, when short ones leave what they do not need to the long ones. */
function fairShare(outputs: Skim['outputs'], room: number): number {
  const lengths = outputs.map((output) => output?.length ?? 0).sort((a, b) => a - b);
  let left = room;
  for (const [at, length] of lengths.entries()) {
    const share = Math.floor(left / (lengths.length - at));
    if (length > share) return share;
    left -= length;
  }
  return room;
}

function partOf(whole: Text, offset: number, room: number): Pick<ShownStep, 'output' | 'excerpt'> {
  const { length } = whole;
  if (offset === 0 && length <= room) return { output: whole.slice(0) };
  if (offset > length) throw new RouteslipError('usage', `That output ends at offset ${length}.`);
  // One more is read, in case the cut falls between the halves of a character.
  const read = room > 0 ? whole.slice(offset, offset + room + 1) : '';
  const output = read.slice(0, endAt(read, room));
  const end = offset + output.length;
  return { output, excerpt: { offset, length, nextOffset: end < length ? end : undefined } };
}
