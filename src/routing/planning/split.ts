/** Groups a request's clauses into jobs: a joint is kept only where grammar and the agents both say so. */
import { isWork } from '../reading/read.ts';
import { type Job, jobOf, joined, type Matter } from './jobs.ts';
import { agentsAt, clearCut, confidenceOf, grammarAt, isSequenced, traitsOf, weigh } from './joints.ts';
import { agentRuling, plainRuling } from './rulings.ts';

/** How strongly two neighbours look like separate jobs, as log-odds. Above zero, they are. */
export type Judge = (matter: Matter, left: Job, right: Job) => number;

function byEvidence(matter: Matter, left: Job, right: Job): number {
  const plain = plainRuling(matter, left, right);
  if (plain !== undefined) return plain;
  const traits = traitsOf(matter, left, right);
  const byGrammar = weigh(grammarAt(matter, left, right), traits);
  // Ranking is the dear part, and is skipped when no likely result of it would make this a split.
  const isHopeless = (confidence: number) => byGrammar + weigh(clearCut(right, confidence), traits) <= 0;
  if (!isSequenced(left, right) && (isHopeless(0.9) || isHopeless(confidenceOf(matter, right))))
    return Math.min(byGrammar, 0);
  return agentRuling(matter, left, right) ?? byGrammar + weigh(agentsAt(matter, left, right), traits);
}

/** Constraints, asides and loose ends go with the work before them, or with the first work if they open the request. */
function attach(matter: Matter): Job[] {
  const jobs: Job[] = [];
  let working = false;
  for (const clause of matter.reading.clauses) {
    const [job, last] = [jobOf(matter, clause), jobs.at(-1)];
    const work = isWork(clause);
    if (last && !(work && working && (plainRuling(matter, last, job) ?? 0) >= 0))
      jobs[jobs.length - 1] = joined([last, job]);
    else jobs.push(job);
    working ||= work;
  }
  return jobs;
}

/** The jobs in the order that they are written. */
export function splitJobs(matter: Matter, judge: Judge = byEvidence): Job[] {
  const jobs = attach(matter);
  const between = (index: number) => judge(matter, jobs[index]!, jobs[index + 1]!);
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
