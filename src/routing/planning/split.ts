/** Groups a request's clauses into jobs: a joint is kept only where grammar and the agents both say so. */
import { isAnd, isOrdered } from '../reading/clauses.ts';
import { actsOnIt, continuesSubject, dangles, setsScene, sharesObject } from '../reading/coordination.ts';
import { asksForReport, refersBack, sendsMessage, tellsHistory } from '../reading/grammar.ts';
import { isWork } from '../reading/read.ts';
import { isSmallTalk, makesSmallTalk } from '../reading/small-talk.ts';
import { openingWords } from '../reading/words.ts';
import { isLoneVerb, type Job, jobOf, joined, type Matter, opensWithTrigger, rankingOf } from './jobs.ts';
import { agentsAt, asks, breadthOf, clearCut, grammarAt, isSequenced, weigh } from './joints.ts';

/** How strongly two neighbours look like separate jobs, as log-odds. Above zero, they are. */
export type Judge = (matter: Matter, left: Job, right: Job) => number;

const certain = 20;

const openingOf = (job: Job): string => job.clauses[0]!.instruction;

const bestFor = (matter: Matter, job: Job): string | undefined => job.named ?? rankingOf(matter, job).ranked[0]?.agent;

/** "Lint, triage" and "send it to slack and telegram" list jobs, though little in their grammar says so. */
function listsAgents(matter: Matter, left: Job, right: Job): boolean {
  const [opener, { form }] = [left.clauses[0]!, right.clauses[0]!];
  if (openingOf(right).length > 30) return false;
  const startsList = (opener.form === 'fragment' || isLoneVerb(left)) && left.clauses.length === 1;
  const lists = startsList ? opensWithTrigger(matter, left) : form === 'fragment' && sendsMessage(openingOf(left));
  return lists && opensWithTrigger(matter, right) && rankingOf(matter, right).ranked[0]!.sure;
}

function byNames(left: Job, right: Job): number | undefined {
  const { joint } = right.clauses[0]!;
  if (right.named !== undefined && left.named !== undefined) return right.named === left.named ? -certain : certain;
  // "Ask X to do this and that" asks X for both.
  if (left.named !== undefined && (left.onlyNames || isAnd(joint) || joint === 'comma')) return -certain;
  return right.onlyNames && !isOrdered(joint) && joint !== 'item' ? -certain : undefined;
}

/** "Hi!" and "thanks" are not steps, unless an agent is there for them. */
const isChatter = (matter: Matter, job: Job): boolean =>
  job.clauses.every(({ instruction }) => isSmallTalk(instruction)) &&
  !makesSmallTalk(matter.catalog.agent(bestFor(matter, job) ?? ''));

/** Whether the grammar alone shows that the right side has no life of its own. */
function isAttached(matter: Matter, left: Job, right: Job): boolean {
  const { joint, form, timing } = right.clauses[0]!;
  const text = openingOf(right);
  if (isChatter(matter, left) || isChatter(matter, right)) return true;
  // "Is it fine before merging?" asks one thing.
  if (timing && joint === 'none' && !left.clauses.some((clause) => clause.form === 'command' || clause.form === 'bare'))
    return true;
  if (timing || joint === 'item' || joint === 'first') return false;
  if (form !== 'bare' && joint !== 'sentence' && continuesSubject(text)) return true;
  const story = !asks(left) && tellsHistory(openingOf(left)) && joint !== 'also';
  if (story && (breadthOf(matter.catalog) < 0.5 || refersBack(text))) return true;
  const complaint = left.clauses.every((clause) => clause.form === 'statement' || clause.form === 'fragment');
  if (complaint && !isSequenced(left, right) && actsOnIt(text)) return true;
  const remark = form === 'fragment' || form === 'statement';
  if (joint === 'none' || joint === 'but') return remark;
  if (joint !== 'comma' && !isAnd(joint)) return false;
  if (dangles(left.clauses.at(-1)!.instruction)) return true;
  if (sharesObject(left.clauses.at(-1)!.instruction, text, form === 'bare')) return true;
  // A phrase that opens the sentence sets the scene: "according to the wiki, who deploys?"
  if (joint === 'comma') return remark || (!asks(left) && setsScene(openingOf(left)));
  const short = openingWords(text, 3).length < 3;
  const asked = left.clauses.at(-1)!.form === 'question';
  const scrap = short && form !== 'command' && (form !== 'bare' || asked);
  return right.clauses.length === 1 && (scrap || (form === 'fragment' && breadthOf(matter.catalog) < 0.5));
}

/** The cases that grammar or a name settles, with no weighing. */
export function plainRuling(matter: Matter, left: Job, right: Job): number | undefined {
  const named = byNames(left, right);
  if (named !== undefined) return named;
  if (listsAgents(matter, left, right)) return bestFor(matter, left) === bestFor(matter, right) ? -certain : certain;
  return isAttached(matter, left, right) ? -2 * certain : undefined;
}

/** The cases that the two sides' best agents settle. */
export function agentRuling(matter: Matter, left: Job, right: Job): number | undefined {
  const { form } = right.clauses[0]!;
  const [best, next] = rankingOf(matter, left).ranked;
  const [first, second] = [bestFor(matter, left), bestFor(matter, right)];
  const text = openingOf(right);
  // A last word to the user, or more work on the same thing that no agent claims, is part of the job before it.
  const unclaimed = right.named === undefined && !rankingOf(matter, right).ranked[0]?.sure;
  if (unclaimed && asksForReport(text) && refersBack(text)) return -certain;
  if (second === undefined && (refersBack(text) || asksForReport(text) || !asks(right))) return -certain;
  const torn = left.named === undefined && next !== undefined && next.score > 0.6 * best!.score;
  if (first === second && !(torn && form === 'command' && actsOnIt(text))) return -certain;
  // An order that the user spelled out stands, even for a step that no agent fits: the plan shows it as unsure.
  const spelledOut = first !== undefined && second === undefined && isSequenced(left, right) && form === 'command';
  return spelledOut ? certain : undefined;
}

function byEvidence(matter: Matter, left: Job, right: Job): number {
  const plain = plainRuling(matter, left, right);
  if (plain !== undefined) return plain;
  const breadth = breadthOf(matter.catalog);
  const byGrammar = weigh(grammarAt(matter, left, right), breadth);
  // Ranking is the dear part, and is skipped when no result of it could make this a split.
  if (byGrammar + weigh(clearCut, breadth) <= 0 && !isSequenced(left, right)) return byGrammar;
  return agentRuling(matter, left, right) ?? byGrammar + weigh(agentsAt(matter, left, right), breadth);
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
