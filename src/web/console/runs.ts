/** The runs that the page knows, always without outputs, and the live output of their running steps. */
import type { Run, Status } from '../../../machines/values.ts';
import type { OutputPiece } from '../schemas.ts';
import { openRun } from './address.ts';
import { get } from './api.ts';
import { Cell } from './cell.ts';

export const groups = [
  { title: 'Inbox', statuses: ['awaiting-choice', 'awaiting-approval', 'awaiting-recovery'], limit: 200 },
  { title: 'Running', statuses: ['running'], limit: 50 },
  { title: 'Earlier', statuses: ['completed', 'partial', 'aborted', 'rejected', 'no-match'], limit: 50 },
] satisfies { title: string; statuses: Status[]; limit: number }[];
export type Group = (typeof groups)[number];

const liveCharacters = 20_000;

export const runs = new Cell<ReadonlyMap<string, Run>>(new Map());
export const liveOutputs = new Cell<ReadonlyMap<string, OutputPiece>>(new Map());

export const stepKey = (run: string, step: number): string => `${run} ${step}`;

/** Newest first. A run whose process died waits for someone, so it belongs in the inbox. */
export const runsIn = (all: ReadonlyMap<string, Run>, { statuses }: Group): Run[] =>
  [...all.values()]
    .filter((run) => statuses.some((status) => status === (run.orphaned ? 'awaiting-recovery' : run.status)))
    .sort((a, b) => b.createdAt - a.createdAt);

type Source = 'stream' | 'reply';

/** Replies race the event stream. When their times are the same the stream wins, as it is sure to end on the latest. */
function later(held: Run | undefined, run: Run, source: Source): Run {
  if (!held || run.updatedAt > held.updatedAt) return run;
  if (run.updatedAt < held.updatedAt) return held;
  if (source === 'stream') return run;
  return held.status === run.status ? { ...held, orphaned: run.orphaned } : held;
}

export function keep(arrived: Run[], source: Source = 'reply'): void {
  const next = new Map(runs.value);
  for (const run of arrived) next.set(run.id, later(next.get(run.id), run, source));
  for (const group of groups) {
    for (const { id } of runsIn(next, group).slice(group.limit)) if (id !== openRun.value) next.delete(id);
  }
  runs.value = next;
  const isLive = ({ run, step }: OutputPiece) => next.get(run)?.steps[step - 1]?.status === 'running';
  liveOutputs.value = new Map([...liveOutputs.value].filter(([, piece]) => isLive(piece)));
}

export function keepOutput(piece: OutputPiece): void {
  const key = stepKey(piece.run, piece.step);
  const held = liveOutputs.value.get(key);
  const whole = held && held.offset + held.text.length === piece.offset ? held.text + piece.text : piece.text;
  const text = whole.slice(-liveCharacters);
  const offset = piece.offset + piece.text.length - text.length;
  liveOutputs.value = new Map(liveOutputs.value).set(key, { ...piece, offset, text });
}

export async function loadRun(id: string): Promise<void> {
  keep([await get<Run>(`runs/${encodeURIComponent(id)}?outputs=false`)]);
}

export async function loadRuns(): Promise<void> {
  const lists = groups.map(({ statuses, limit }) => get<Run[]>(`runs?status=${statuses}&limit=${limit}`));
  keep((await Promise.all(lists)).flat());
}
