/** Follows /api/events. EventSource would do, but it cannot send the token in a header. */
import type { Run } from '../../../machines/values.ts';
import { token } from './address.ts';
import { call } from './api.ts';
import { Cell } from './cell.ts';
import { batchesOf } from './frames.ts';
import { keep, keepOutput, loadRuns } from './runs.ts';

export const connection = new Cell<'connecting' | 'live' | 'lost'>('connecting');

const retryMilliseconds = 1000;
/** The death of a run's process, and a run that moves up into a list's room, make no event. */
const refreshMilliseconds = 10_000;

let lastEventId: string | undefined;
let current = new AbortController();

const field = (frame: string, name: string) =>
  frame
    .split('\n')
    .find((line) => line.startsWith(`${name}: `))
    ?.slice(name.length + 2);

function take(frames: string[]): void {
  const dataOf = (event: string) =>
    frames.filter((frame) => field(frame, 'event') === event).map((frame) => JSON.parse(field(frame, 'data') ?? ''));
  const changed: Run[] = dataOf('run');
  if (changed.length > 0) keep(changed, 'stream');
  dataOf('output').forEach(keepOutput);
  for (const frame of frames) lastEventId = field(frame, 'id') ?? lastEventId;
}

async function listen(signal: AbortSignal): Promise<void> {
  const response = await call('events', { signal, headers: lastEventId ? { 'Last-Event-ID': lastEventId } : {} });
  await loadRuns();
  connection.value = 'live';
  for await (const frames of batchesOf(response)) take(frames);
}

/** A hidden tab lets go of its connection: a browser allows six to a host, over all its tabs. */
async function connect(): Promise<void> {
  current.abort();
  current = new AbortController();
  const { signal } = current;
  if (!token.value || document.hidden) return;
  await listen(signal).catch(() => {});
  if (signal.aborted) return;
  connection.value = 'lost';
  setTimeout(() => signal.aborted || connect(), retryMilliseconds);
}

export function followServer(): void {
  token.follow(connect);
  document.addEventListener('visibilitychange', connect);
  // A failure shows as a lost stream.
  setInterval(() => token.value && !document.hidden && loadRuns().catch(() => {}), refreshMilliseconds);
  connect();
}
