/** Chooses the agent for one job, climbing from free to dear and stopping when sure. */
import type { Agent } from '../../registry/schema.ts';
import type { Catalog } from '../catalog-types.ts';
import { settleTie } from '../preferences.ts';
import { onlyPoints, sendsMessage, tellsHistory } from '../reading/grammar.ts';
import { refusedIn } from '../reading/named.ts';
import { isOrder, isWork, payloadOf } from '../reading/read.ts';
import type { Query, Ranking } from '../scorer.ts';
import { type Choice, candidatesOf, choiceOf, mostCandidates, settled } from './choice.ts';
import { type Job, type Matter, queryOf, rankingOf, textOf } from './jobs.ts';
import { byPhrasing } from './phrasing.ts';

/** Picks one of the shortlist for a task, by name. Any other answer, or a rejection, leaves it to the user. */
export type Arbiter = (task: string, shortlist: Agent[]) => Promise<string | undefined>;

export interface Means {
  /** Files that came with the request. */
  files?: readonly string[];
  cwd?: string;
  arbiter?: Arbiter;
  /** Never load the embedding model. */
  wordsOnly?: boolean;
}

export const rank = (
  { catalog: { ranker } }: Matter,
  query: Query,
  { wordsOnly }: Means,
): Ranking | Promise<Ranking> => (wordsOnly ? ranker.byWords(query) : ranker.rank(query));

/** The agents of negated actions, unless the job itself plainly needs them: "rebase, but don't push". */
function ruledOut(matter: Matter, job: Job): string[] {
  const negations = matter.reading.clauses.filter(({ form }) => form === 'negation');
  if (negations.length === 0) return [];
  const [best, next] = rankingOf(matter, job).ranked;
  const needed = best && (best.sure || !next || next.score < 0.8 * best.score) ? best.agent : undefined;
  return negations.slice(0, mostCandidates).flatMap((clause) => {
    const refused = refusedIn(clause.instruction, matter.catalog.names);
    if (refused !== undefined) return [refused];
    const [agent] = matter.catalog.ranker.byWords({ text: clause.instruction }).ranked;
    return agent && agent.confidence >= 0.5 && agent.agent !== needed ? [agent.agent] : [];
  });
}

/** "I fixed the bug, now commit it" is a job for whoever commits, if the order is clear without the story. */
function withoutHistory(matter: Matter, job: Job): Job {
  const order = job.clauses.findIndex(isOrder);
  if (order < 1 || !tellsHistory(job.clauses[0]!.instruction)) return job;
  const rest = { clauses: job.clauses.slice(order) };
  return rankingOf(matter, rest).ranked[0]?.sure ? rest : job;
}

/** Below this, the instruction has told us next to nothing. */
const faint = 0.3;

/**
 * Weighs what the instruction says against what the job says with its payload. The payload may confirm the
 * instruction's agent, or suggest one to an instruction that has none, but it never overrules.
 */
function withPayload(instruction: Choice, whole: Choice): Choice {
  const [[own], [other]] = [instruction.candidates, whole.candidates];
  if (!other || other.confidence <= (own?.confidence ?? 0)) return instruction;
  if (own?.agent === other.agent) return whole;
  if (own && own.confidence >= faint) return instruction;
  const candidates = whole.candidates.map((candidate) => ({ ...candidate, confidence: candidate.confidence / 2 }));
  return { candidates, verdict: instruction.verdict };
}

async function arbitrate(catalog: Catalog, task: string, choice: Choice, arbiter: Arbiter): Promise<Choice> {
  const shortlist = choice.candidates.flatMap(({ agent }) => catalog.agent(agent) ?? []);
  let answer: string | undefined;
  try {
    answer = await arbiter(task, shortlist);
  } catch {
    return choice;
  }
  const picked = choice.candidates.find(({ agent }) => agent === answer);
  const reason = `The arbiter chose it from the ${shortlist.length} closest agents.`;
  return picked ? settled({ ...picked, reason }, choice.candidates) : choice;
}

/**
 * Whether to look for a tie at all. Two agents that the user wrote down are meant to differ, so only their settings or
 * files may choose between them; otherwise they are asked.
 */
function mayBeTied(catalog: Catalog, { ranked: [leader, second] }: Ranking, files: readonly string[] = []): boolean {
  if (!leader || !second) return false;
  const { priorityOrder, contextRules } = catalog.settings;
  const originOf = (name: string) => catalog.agent(name)!.origin;
  if (originOf(leader.agent) === 'packaged' || files.length + priorityOrder.length + contextRules.length > 0)
    return true;
  return second.score >= 0.6 * leader.score && [leader, second].some(({ agent }) => originOf(agent) !== 'configured');
}

/** Lets the user's preferences and the files in hand decide among agents that fit about equally. */
async function withPreferences(
  catalog: Catalog,
  ranking: Ranking,
  task: string,
  { files, cwd }: Means,
): Promise<Choice> {
  const choice = choiceOf(catalog, ranking);
  const tie = mayBeTied(catalog, ranking, files) && (await settleTie(catalog, ranking, { task, files, cwd }));
  if (!tie) return choice;
  const winner = { agent: tie.agent, confidence: tie.confidence, reason: `${ranking.reason(tie.agent)} ${tie.reason}` };
  return { ...settled(winner, choice.candidates), verdict: tie.sure ? 'sure' : 'unsure' };
}

export async function choose(matter: Matter, job: Job, means: Means): Promise<Choice> {
  const { catalog } = matter;
  if (job.named !== undefined) {
    const asked = { agent: job.named, confidence: 1, reason: 'You asked for this agent.' };
    return settled(asked, candidatesOf(rankingOf(matter, job)));
  }
  const query = { ...queryOf(matter, withoutHistory(matter, job)), exclude: ruledOut(matter, job) };
  const task = textOf(matter.reading, job);
  const whole = { ...query, text: task };
  const hasPayload = job.clauses.some((clause) => !isWork(clause) || payloadOf(matter.reading, clause) !== '');
  const onlyPayload = hasPayload && onlyPoints(query.text);
  let choice = await withPreferences(catalog, await rank(matter, onlyPayload ? whole : query, means), task, means);
  if (!onlyPayload) choice = byPhrasing(matter, query, choice);
  if (choice.verdict !== 'sure' && hasPayload && !onlyPayload && !sendsMessage(query.text)) {
    choice = withPayload(choice, choiceOf(catalog, await rank(matter, whole, means)));
  }
  const arbiter = catalog.settings.routingMode === 'ask' ? undefined : means.arbiter;
  return choice.verdict === 'unsure' && arbiter ? arbitrate(catalog, task, choice, arbiter) : choice;
}
