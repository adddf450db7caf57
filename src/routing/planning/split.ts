/** Groups a request's clauses into jobs: a joint is kept only where grammar and the agents both say so. */
import type { Joint } from '../reading/clauses.ts';
import { type Form, refersBack } from '../reading/grammar.ts';
import { type Clause, instructionOf, isWork } from '../reading/read.ts';
import { openingWords } from '../reading/words.ts';
import { type Job, jobOf, joined, type Matter, rankingOf } from './jobs.ts';

const byJoint: Record<Joint, number> = {
  none: 0,
  comma: -1,
  but: -1,
  and: 0,
  sentence: -0.5,
  semicolon: 1,
  also: 2,
  sequence: 3,
  item: 2,
  first: 3,
};

const byForm: Partial<Record<Form, number>> = { command: 1, bare: 0.3, question: 0.3, wish: 0.3 };

const lead = ({ clauses }: Job): Clause | undefined => clauses.find(isWork);

/** Whether a job opens with a word that its best agent answers to, which makes that word a verb: "lint", "triage". */
function opensWithTrigger(matter: Matter, job: Job): boolean {
  const [word] = openingWords(instructionOf(matter.reading, job.clauses[0]!), 1);
  const agent = matter.catalog.agent(rankingOf(matter, job).ranked[0]?.agent ?? '');
  return agent !== undefined && [agent.name, ...agent.triggers].some((trigger) => trigger.toLowerCase() === word);
}

/** How strongly two neighbours look like separate jobs. Above zero, they are. */
function separation(matter: Matter, left: Job, right: Job): number {
  const opener = right.clauses[0]!;
  if (right.named !== undefined && left.named !== undefined) return right.named === left.named ? -9 : 9;
  // "Ask X to do this and that" asks X for both.
  if (left.named !== undefined && (left.onlyNames || ['and', 'comma'].includes(opener.joint))) return -7;
  if (right.onlyNames && !['sequence', 'item', 'first'].includes(opener.joint)) return -7;
  const [one, other] = [rankingOf(matter, left), rankingOf(matter, right)];
  const [first, second] = [left.named ?? one.ranked[0]?.agent, right.named ?? other.ranked[0]?.agent];
  const joint = byJoint[opener.joint] + (opener.timing || lead(left)?.timing ? 1.5 : 0);
  if (first === undefined || (second === undefined && refersBack(instructionOf(matter.reading, opener)))) return -8;
  const tied = one.ranked[1] !== undefined && one.ranked[1].score > 0.8 * one.ranked[0]!.score;
  if (first === second && !tied) return -9;
  const asks = left.clauses.some(({ form }) => byForm[form] !== undefined);
  const coined = !asks && opensWithTrigger(matter, left);
  const form = byForm[opener.form] ?? (coined && opensWithTrigger(matter, right) ? 0.3 : -2);
  const sureness = (job: Job) => (job.named === undefined ? (job.ranking?.ranked[0]?.confidence ?? 0) : 1);
  return joint + form + (asks || coined ? 0 : -2) + 3 * Math.min(sureness(left), sureness(right)) - 1.8;
}

/** Constraints and asides go with the work before them, or with the first work if they open the request. */
function attach(jobs: Job[]): Job[] {
  const groups: Job[][] = [];
  let working = false;
  for (const job of jobs) {
    const work = isWork(job.clauses[0]!);
    if (groups.length === 0 || (work && working)) groups.push([job]);
    else groups.at(-1)!.push(job);
    working ||= work;
  }
  return groups.map(joined);
}

/** The jobs in the order that they are written. */
export function splitJobs(matter: Matter): Job[] {
  const jobs = attach(matter.reading.clauses.map((clause) => jobOf(matter, clause)));
  const between = (index: number) => separation(matter, jobs[index]!, jobs[index + 1]!);
  const gaps = jobs.slice(1).map((_, index) => between(index));
  // The weakest joint closes first, so each later judgement sees more of the job on either side.
  while (gaps.length > 0) {
    const weakest = gaps.indexOf(Math.min(...gaps));
    if (gaps[weakest]! > 0) break;
    jobs.splice(weakest, 2, joined(jobs.slice(weakest, weakest + 2)));
    gaps.splice(weakest, 1);
    for (const index of [weakest - 1, weakest]) if (index in gaps) gaps[index] = between(index);
  }
  return jobs;
}
