/** Puts jobs in the order that "before", "after", "once" and "first" ask for, and says whether that order matters. */
import { isOrdered } from '../reading/clauses.ts';
import { refersBack } from '../reading/grammar.ts';
import { isWork, type Reading } from '../reading/read.ts';
import { isLoneVerb, type Job, openerOf } from './jobs.ts';

const timingOf = (job: Job) => job.clauses.find(isWork)?.timing;

const comesFirst = (job: Job): boolean =>
  openerOf(job).joint === 'first' ||
  /\b(?<!the )(?:first|beforehand)(?: though)?$/i.test(openerOf(job).instruction.slice(-200));

/** Jobs joined by a bare "and" move together: "before you merge and deploy, review it". */
function blocksOf(jobs: readonly Job[]): Job[][] {
  const blocks: Job[][] = [];
  for (const job of jobs) {
    if (blocks.length > 0 && openerOf(job).joint === 'and' && !timingOf(job)) blocks.at(-1)!.push(job);
    else blocks.push([job]);
  }
  return blocks;
}

export function inOrder(jobs: readonly Job[]): Job[] {
  const ordered: Job[][] = [];
  let postponed: Job[] | undefined;
  for (const block of blocksOf(jobs)) {
    const head = block[0]!;
    const trailing = ordered.length > 0 && openerOf(head).joint === 'none';
    if (timingOf(head) === 'before' && !trailing && !postponed) {
      postponed = block;
      continue;
    }
    if (timingOf(head) === 'after' && trailing) ordered.splice(-1, 0, block);
    else if (comesFirst(head)) ordered.unshift(block);
    else ordered.push(block);
    if (postponed) ordered.push(postponed);
    postponed = undefined;
  }
  return [...ordered.flat(), ...(postponed ?? [])];
}

/** Work that acts on, or reports, whatever came before it, even when it does not say so. */
const consequent =
  /^(?:commit|push|merge|deploy|release|publish|ship|tag|announce|notify|let|ping|tell|post|send|share|fix|test|summari[sz]e)\b|^\w+ (?:the )?(?:docs|documentation|readme|changelog|tests|code|diff)$/i;

const objectOf = (job: Job): string => openerOf(job).instruction.split(' ').at(-1)!.toLowerCase();

/** Whether the jobs could run side by side. In doubt they cannot. */
export function areIndependent(reading: Reading, jobs: readonly Job[]): boolean {
  return jobs.every((job, index) => {
    if (job.clauses.some(({ joint, timing }) => timing || isOrdered(joint))) return false;
    if (comesFirst(job) || isLoneVerb(job)) return false;
    if (index === 0) return true;
    const text = job.clauses.map((clause) => clause.instruction).join(' ');
    const numbered =
      openerOf(job).joint === 'item' && /\d\W{1,3}$/.test(reading.masked.slice(0, openerOf(job).start).slice(-4));
    const sharesObject = jobs.slice(0, index).some((earlier) => objectOf(earlier) === objectOf(job));
    return !numbered && !sharesObject && !refersBack(text) && !consequent.test(text);
  });
}
