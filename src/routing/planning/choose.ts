/** Chooses the agent for one job, climbing from free to dear and stopping when sure. */
import type { Candidate } from '../../../machines/values.ts';
import type { Agent } from '../../registry/schema.ts';
import { instructionOf } from '../reading/read.ts';
import type { Ranking } from '../scorer.ts';
import { type Job, type Matter, queryOf, rankingOf } from './jobs.ts';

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

export interface Choice {
  /** Best first. The first three have reasons. */
  candidates: Candidate[];
  verdict: 'sure' | 'unsure' | 'none';
}

const offered = 3;
const mostCandidates = 10;

export const candidatesOf = ({ ranked, reason }: Ranking): Candidate[] =>
  ranked.map(({ agent, confidence }, place) =>
    place < offered ? { agent, confidence, reason: reason(agent) } : { agent, confidence },
  );

export const shortlistOf = ({ candidates }: Choice): Candidate[] => candidates.slice(0, offered);

/** Settles a choice on one candidate, which goes first. */
export const settled = (winner: Candidate, others: readonly Candidate[]): Choice => ({
  candidates: [winner, ...others.filter(({ agent }) => agent !== winner.agent)].slice(0, mostCandidates),
  verdict: 'sure',
});

/** The agents of negated actions, unless the job itself plainly needs them: "rebase, but don't push". */
function ruledOut(matter: Matter, job: Job): string[] {
  const negations = matter.reading.clauses.filter(({ form }) => form === 'negation');
  if (negations.length === 0) return [];
  const [best, next] = rankingOf(matter, job).ranked;
  const needed = best && (best.sure || !next || next.score < 0.8 * best.score) ? best.agent : undefined;
  return negations.slice(0, mostCandidates).flatMap((clause) => {
    const [agent] = matter.catalog.ranker.byWords({ text: instructionOf(matter.reading, clause) }).ranked;
    return agent && agent.confidence >= 0.5 && agent.agent !== needed ? [agent.agent] : [];
  });
}

export async function choose(matter: Matter, job: Job, means: Means): Promise<Choice> {
  const { ranker } = matter.catalog;
  if (job.named !== undefined) {
    const asked = { agent: job.named, confidence: 1, reason: 'You asked for this agent.' };
    return settled(asked, candidatesOf(rankingOf(matter, job)));
  }
  const query = { ...queryOf(matter, job), exclude: ruledOut(matter, job) };
  const ranking = means.wordsOnly ? ranker.byWords(query) : await ranker.rank(query);
  const [best] = ranking.ranked;
  const verdict = !best || !ranking.fits ? 'none' : best.sure ? 'sure' : 'unsure';
  return { candidates: candidatesOf(ranking), verdict };
}
