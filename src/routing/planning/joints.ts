/** The evidence on whether two neighbouring jobs are really separate, and how much each piece counts. */
import type { Catalog } from '../catalog-types.ts';
import { isAnd, isOrdered } from '../reading/clauses.ts';
import { actsOnIt, endsOnVerb, isEmbedding } from '../reading/coordination.ts';
import { asksForReport, type Form, onlyPoints, refersBack } from '../reading/grammar.ts';
import { isOrder, isWork } from '../reading/read.ts';
import type { Ranking } from '../scorer.ts';
import { wordsOf } from '../scoring/words.ts';
import { isLoneVerb, type Job, type Matter, opensWithTrigger, rankingOf } from './jobs.ts';
import { weights } from './joint-weights.ts';

export type Evidence = Record<string, number>;

const asking: readonly Form[] = ['command', 'bare', 'question', 'wish'];

export const asks = ({ clauses }: Job): boolean => clauses.some(({ form }) => asking.includes(form));

const scoreOf = ({ ranked }: Ranking, agent?: string): number =>
  ranked.find((entry) => entry.agent === agent)?.score ?? 0;

/** How nearly the best agent of `other` would also do for `ranking`, from 0 to 1. */
const overlap = (ranking: Ranking, other: Ranking): number =>
  scoreOf(ranking, other.ranked[0]?.agent) / (ranking.ranked[0]?.score ?? 1);

export const confidenceOf = (matter: Matter, job: Job): number =>
  job.named === undefined ? (rankingOf(matter, job).ranked[0]?.confidence ?? 0) : 1;

/** Whether the user put the two in an order: by "then", a list, "before you" and the like. */
export function isSequenced(left: Job, right: Job): boolean {
  const { joint, timing } = right.clauses[0]!;
  const timed = timing ?? (joint === 'comma' ? left.clauses.find(isWork)?.timing : undefined);
  return timed !== undefined || joint === 'sequence' || joint === 'item';
}

const lengthOf = ({ clauses }: Job): number =>
  Math.log(Math.min(clauses.at(-1)!.end - clauses[0]!.start, 200) / 30 + 0.1);

export function grammarAt({ reading }: Matter, left: Job, right: Job): Evidence {
  const opener = right.clauses[0]!;
  const closer = left.clauses.at(-1)!;
  const text = opener.instruction;
  const before = closer.instruction;
  const inline = isAnd(opener.joint) || opener.joint === 'comma';
  const acts = opener.form === 'command' && actsOnIt(text);
  const evidence: Evidence = {
    always: 1,
    'left asks': Number(asks(left)),
    'left tells a story': Number(left.clauses.length > 1 && !asks(left)),
    'right asks': Number(asks(right)),
    'pairs two verbs': Number(inline && !acts && endsOnVerb(before)),
    'inside a subordinate clause': Number(inline && !acts && isEmbedding(before)),
    'after a lone verb': Number(closer.form === 'bare' && isLoneVerb(left)),
    'acts on it': Number(acts),
    'refers back': Number(refersBack(text)),
    'has no subject': Number(onlyPoints(text)),
    'asks about this': Number(opener.form === 'question' && /\b(?:it|this|that|they|them)\b/.test(text)),
    'asks for a report': Number(asksForReport(text)),
    'has a pronoun': Number(/\b(?:it|they|them|one|ones|there|so|else|other)\b/i.test(text.slice(0, 200))),
    'starts afresh': Number(opener.end - opener.start > text.length + 3 && !opener.timing),
    'speaks of self': Number(/^(?:i|i'm|i'd|my|we|our)\b/i.test(text)),
    'changes form': Number(inline && opener.form !== closer.form && asks(left) && asks(right)),
    'left is one clause': Number(left.clauses.length === 1),
    'right is one clause': Number(right.clauses.length === 1),
    'request length': Math.log(Math.min(reading.request.length, 1000) / 100),
    'two short sentences': Number(
      opener.joint === 'sentence' && asks(left) && asks(right) && Math.max(lengthOf(left), lengthOf(right)) < 0.8,
    ),
    'a new order': Number(opener.joint === 'sentence' && isOrder(opener) && !refersBack(text)),
    'left length': lengthOf(left),
    'right length': lengthOf(right),
    'ordered elsewhere': Number(reading.clauses.some((clause) => clause !== opener && isOrdered(clause.joint))),
  };
  evidence[`joint ${isSequenced(left, right) ? 'sequence' : opener.joint}`] = 1;
  evidence[`opens as ${opener.form}`] = 1;
  evidence[`follows ${closer.form}`] = 1;
  return evidence;
}

function repeatsWord(...sides: [Job, Job]): boolean {
  const [before, after] = sides.map(({ clauses }) =>
    clauses
      .slice(0, 5)
      .flatMap(({ instruction }) => wordsOf(instruction.slice(0, 300)).filter(({ weight }) => weight === 1)),
  );
  return after!.some(({ id }) => before!.some((word) => word.id === id));
}

/** Each piece is between 0 and 1. */
export function agentsAt(matter: Matter, left: Job, right: Job): Evidence {
  const [one, other] = [rankingOf(matter, left), rankingOf(matter, right)];
  const [first, second] = [confidenceOf(matter, left), confidenceOf(matter, right)];
  const overlaps = [overlap(one, other), overlap(other, one)];
  return {
    'left confidence': Math.sqrt(first),
    'right confidence': Math.sqrt(second),
    'least confidence': Math.min(first, second),
    'commands by trigger': Number(right.clauses[0]!.form === 'command' && opensWithTrigger(matter, right)),
    'least score': Math.min(1, ...[one, other].map(({ ranked }) => ranked[0]?.score ?? 0)),
    'repeats a word': Number(repeatsWord(left, right)),
    'most overlap': Math.max(...overlaps),
  };
}

/** The most that the agents are likely to say for a split, given the confidence of its right side. */
export const clearCut = ({ clauses }: Job, confidence: number): Evidence => ({
  'left confidence': 0.95,
  'least score': 0.8,
  'right confidence': Math.sqrt(confidence),
  'least confidence': Math.min(confidence, 0.9),
  'commands by trigger': Number(clauses[0]!.form === 'command'),
});

/**
 * From 0 for ten agents or fewer to 1 for hundreds. Among many narrow agents almost any two clauses prefer different
 * ones, and one agent may well take "fetch it and chart it", so the same evidence says less.
 */
export const breadthOf = ({ names }: Catalog): number =>
  Math.min(Math.log(Math.max(names.length, 10) / 10) / Math.log(50), 1);

/** Whether an agent with triggers plainly has a job. */
function isClaimed(matter: Matter, job: Job): boolean {
  const [best] = rankingOf(matter, job).ranked;
  if (!best || matter.catalog.agent(best.agent)!.triggers.length === 0) return false;
  return best.sure || opensWithTrigger(matter, job);
}

/** Two orders of which triggers claim one, "fix the bug and post it", are as plain among hundreds as among ten. */
function breadthAt(matter: Matter, ...sides: [Job, Job]): number {
  const breadth = breadthOf(matter.catalog);
  if (breadth === 0 || !isOrder(sides[1].clauses[0]!)) return breadth;
  const claimed = sides.filter((job) => isClaimed(matter, job)).length;
  return claimed >= (isOrder(sides[0].clauses[0]!) ? 1 : 2) ? 0 : breadth;
}

/** What the weights vary with: nothing, the registry's breadth, and its breadth in agents that have examples. */
export type Traits = [number, number, number];

/** Examples show how short a whole request is, and so make a part that fits well more telling. */
export function traitsOf(matter: Matter, left: Job, right: Job): Traits {
  const { catalog } = matter;
  const { names } = catalog;
  const sample = [0.2, 0.5, 0.8].map((share) => catalog.agent(names[Math.floor(share * names.length)] ?? ''));
  const breadth = breadthAt(matter, left, right);
  return [1, breadth, (breadth * sample.filter((agent) => agent?.examples.length).length) / sample.length];
}

/** The log-odds that the jobs are separate. */
export function weigh(evidence: Evidence, [, breadth, examples]: Traits): number {
  let sum = 0;
  for (const name in evidence) {
    const weight = weights[name];
    if (weight) sum += evidence[name]! * (weight[0] + breadth * weight[1] + examples * weight[2]);
  }
  return sum;
}
