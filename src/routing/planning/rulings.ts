/** The joints that need no weighing. A ruling is log-odds that no evidence could outweigh. */
import { isAnd, isOrdered } from '../reading/clauses.ts';
import {
  actsOnIt,
  asksMore,
  continuesSubject,
  dangles,
  isEmbedding,
  setsScene,
  sharesObject,
} from '../reading/coordination.ts';
import { asksForReport, refersBack, sendsMessage, tellsHistory } from '../reading/grammar.ts';
import { type Clause, isOrder } from '../reading/read.ts';
import { isSmallTalk, makesSmallTalk } from '../reading/small-talk.ts';
import { isFunctionWord, openingWords } from '../reading/words.ts';
import { isLoneVerb, type Job, type Matter, openerOf, opensWithTrigger, rankingOf } from './jobs.ts';
import { asks, breadthOf, isSequenced } from './joints.ts';

const apart = 20;
const together = -20;

const bestFor = (matter: Matter, job: Job): string | undefined => job.named ?? rankingOf(matter, job).ranked[0]?.agent;

const isRemark = ({ form }: Clause): boolean => form === 'fragment' || form === 'statement';

/** Few agents are each a kind of work, asked for in whole clauses. Among many, two words may be a request. */
const hasFewAgents = ({ catalog }: Matter): boolean => breadthOf(catalog) < 0.5;

function byNames(left: Job, right: Job): number | undefined {
  const { joint } = openerOf(right);
  if (right.named !== undefined && left.named !== undefined) return right.named === left.named ? together : apart;
  // "Ask X to do this and that" asks X for both.
  if (left.named !== undefined && (left.onlyNames || isAnd(joint) || joint === 'comma')) return together;
  return right.onlyNames && !isOrdered(joint) && joint !== 'item' ? together : undefined;
}

const isSureVerb = (matter: Matter, job: Job): boolean =>
  opensWithTrigger(matter, job) && rankingOf(matter, job).ranked[0]!.sure;

/** "Lint, triage" and "send it to slack and telegram" list jobs, though little in their grammar says so. */
function listsAgents(matter: Matter, left: Job, right: Job): boolean {
  const [first, second] = [openerOf(left), openerOf(right)];
  if (second.instruction.length > 30 || first.instruction.length > 60) return false;
  const startsList = first.form === 'fragment' || isLoneVerb(left) || /^(?:do|run) \S+$/i.test(first.instruction);
  // "Add the check, deploy, then …" has a lone verb for a step.
  if (
    second.joint === 'comma' &&
    isOrder(first) &&
    second.form === 'bare' &&
    isLoneVerb(right) &&
    !isEmbedding(first.instruction)
  )
    return isSureVerb(matter, right);
  // A pronoun ends its clause, so the word after "print it and" is no second object.
  if (isAnd(second.joint) && isLoneVerb(right) && actsOnIt(first.instruction)) return isSureVerb(matter, right);
  const lists =
    startsList && left.clauses.length === 1
      ? opensWithTrigger(matter, left)
      : second.form === 'fragment' && sendsMessage(first.instruction);
  return lists && isSureVerb(matter, right);
}

/** "Hi!" and "thanks" are not steps, unless an agent is there for them. */
const isChatter = (matter: Matter, job: Job): boolean =>
  job.clauses.every(({ instruction }) => instruction.length < 30 && isSmallTalk(instruction)) &&
  !makesSmallTalk(matter.catalog.agent(bestFor(matter, job) ?? ''));

/** Whether the left side asks for nothing, and only leads up to the right: "It crashes. Fix it." */
function isBackground(matter: Matter, left: Job, right: Job): boolean {
  if (asks(left)) return false;
  const [story, { joint, instruction }] = [openerOf(left).instruction, openerOf(right)];
  if (tellsHistory(story) && joint !== 'also' && (hasFewAgents(matter) || refersBack(instruction))) return true;
  return (actsOnIt(instruction) && !isSequenced(left, right)) || (joint === 'comma' && setsScene(story));
}

/** Whether the right side is only the rest of the clause before it. */
function isContinuation(matter: Matter, before: Clause, right: Job): boolean {
  const opener = openerOf(right);
  const { joint, form, instruction } = opener;
  if (
    form !== 'bare' &&
    !/^did (?:i|we|you|my|the)\b/i.test(instruction) &&
    joint !== 'sentence' &&
    continuesSubject(instruction)
  )
    return true;
  if (joint === 'none' || joint === 'but') return isRemark(opener);
  if (joint !== 'comma' && !isAnd(joint)) return false;
  if (asksMore(instruction)) return true;
  const opensClause = form === 'question' || form === 'wish';
  if (!opensClause && (dangles(before.instruction) || sharesObject(before.instruction, instruction, form === 'bare')))
    return true;
  if (joint === 'comma') return isRemark(opener);
  const mayOrder = form === 'command' || (form === 'bare' && before.form !== 'question');
  const scrap = !mayOrder && openingWords(instruction, 3).length < 3;
  return right.clauses.length === 1 && (scrap || (form === 'fragment' && hasFewAgents(matter)));
}

function isAttached(matter: Matter, left: Job, right: Job): boolean {
  const { joint, timing } = openerOf(right);
  if (isChatter(matter, left) || isChatter(matter, right)) return true;
  // "Is it fine before merging?" asks one thing.
  if (timing) return joint === 'none' && !left.clauses.some(isOrder);
  if (joint === 'item' || joint === 'first') return false;
  return isBackground(matter, left, right) || isContinuation(matter, left.clauses.at(-1)!, right);
}

/** What grammar or a name settles. It seldom needs a ranking. */
export function plainRuling(matter: Matter, left: Job, right: Job): number | undefined {
  const named = byNames(left, right);
  if (named !== undefined) return named;
  if (listsAgents(matter, left, right)) return bestFor(matter, left) === bestFor(matter, right) ? together : apart;
  return isAttached(matter, left, right) ? together : undefined;
}

/** Whether a clause could be an order with a verb that we do not know: "juggle torches". */
function mayBeOrder(clause: Clause): boolean {
  const [verb = '', object] = openingWords(clause.instruction, 2);
  return isOrder(clause) || (clause.form === 'fragment' && object !== undefined && !isFunctionWord(verb));
}

/** What the two sides' best agents settle. */
export function agentRuling(matter: Matter, left: Job, right: Job): number | undefined {
  const opener = openerOf(right);
  const { instruction } = opener;
  const [first, second] = [bestFor(matter, left), bestFor(matter, right)];
  const [leans, reports] = [refersBack(instruction), asksForReport(instruction)];
  if (right.named === undefined) {
    const { ranked, fits } = rankingOf(matter, right);
    // A last word to the user, or more work on the same thing that no agent claims, is part of the job before it.
    if (second === undefined ? leans || reports : leans && reports && !ranked[0]!.sure) return together;
    // An order that the user spelled out stands, even for a step that no agent fits: the plan shows it as unsure.
    const unfit = second === undefined || (!fits && !leans && !reports && hasFewAgents(matter));
    if (unfit && first !== undefined && isSequenced(left, right) && mayBeOrder(opener)) return apart;
    if (second === undefined && !asks(right)) return together;
    // "…and quote the exact wording" says how to do the job before it.
    const isFaint = !fits && hasFewAgents(matter) && !opensWithTrigger(matter, right);
    if (isFaint && isAnd(opener.joint) && !leans) return together;
  }
  if (first !== second) return undefined;
  // "Write the parser and document it" is two jobs even when "write" slightly favours the documenter.
  const [best, next] = rankingOf(matter, left).ranked;
  const torn = left.named === undefined && next !== undefined && next.score > 0.6 * best!.score;
  return torn && opener.form === 'command' && actsOnIt(instruction) ? undefined : together;
}
