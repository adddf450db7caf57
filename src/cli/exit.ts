import type { Status } from '../../machines/values.ts';

/** A command sets `process.exitCode` to one of these and returns. */
export const exitCodes = { completed: 0, stopped: 1, usage: 2, waiting: 3, noMatch: 4, partial: 5 } as const;

const byStatus: Record<Status, number> = {
  completed: exitCodes.completed,
  aborted: exitCodes.stopped,
  rejected: exitCodes.stopped,
  'awaiting-choice': exitCodes.waiting,
  'awaiting-approval': exitCodes.waiting,
  'awaiting-recovery': exitCodes.waiting,
  running: exitCodes.waiting,
  'no-match': exitCodes.noMatch,
  partial: exitCodes.partial,
};

export const exitCodeOf = (status: Status): number => byStatus[status];

export const statuses = Object.keys(byStatus);
