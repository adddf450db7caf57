/** Who drives a run: a process, and one engine in it. SQLite's log cannot be shared between machines. */
import { processStamp } from '../support/process-stamp.ts';

let engines = 0;
let ownStamp: string | undefined;

export function newOwner(): string {
  ownStamp ??= processStamp(process.pid);
  return `${process.pid} ${++engines} ${ownStamp}`;
}

export const processOf = (owner: string): number => Number.parseInt(owner, 10);

export const isAlive = (owner: string): boolean =>
  processStamp(processOf(owner)) === owner.split(' ').slice(2).join(' ');
