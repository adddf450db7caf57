/** A job is a run of neighbouring clauses that one agent would take. */
import type { Correction } from '../../../machines/work.ts';
import type { Catalog } from '../catalog-types.ts';
import { isAnd, type Span } from '../reading/clauses.ts';
import { askedFor, withoutMentions } from '../reading/named.ts';
import { type Clause, isWork, payloadOf, type Reading, wordsOf } from '../reading/read.ts';
import { openingWords, prepositions } from '../reading/words.ts';
import type { Query, Ranking } from '../scorer.ts';

/** One request, being decided against one registry. */
export interface Matter {
  catalog: Catalog;
  reading: Reading;
  corrections?: readonly Correction[];
}

export interface Job {
  clauses: Clause[];
  /** The agent that the user asked for. */
  named?: string;
  /** The job says who, and leaves what to its neighbour: "doc-writer, …". */
  onlyNames?: boolean;
  /** The user has corrected this very request. */
  taught?: boolean;
  /** By words alone; worked out when first needed. */
  ranking?: Ranking;
}

/** A job has said what it is long before this many clauses. */
const tellingClauses = 30;

export const openerOf = ({ clauses }: Job): Clause => clauses[0]!;

const spanOf = ({ clauses }: Job): Span => ({ start: clauses[0]!.start, end: clauses.at(-1)!.end });

/** A job in the user's words. */
export const textOf = (reading: Reading, job: Job): string =>
  job.clauses.length === reading.clauses.length ? reading.request : wordsOf(reading, spanOf(job));

export const isLoneVerb = ({ clauses }: Job): boolean =>
  clauses.length === 1 && clauses[0]!.instruction.length < 40 && /^[\w-]+$/.test(clauses[0]!.instruction);

export function jobOf({ catalog, reading }: Matter, clause: Clause): Job {
  // A name in quotation marks or backticks is still a name, but nothing in a longer payload is.
  const text = payloadOf(reading, clause).includes(' ') ? clause.instruction : wordsOf(reading, clause);
  const inline = isAnd(clause.joint) || clause.joint === 'comma';
  const opens = !inline || /^(?:ask|tell) /i.test(reading.clauses[0]!.instruction);
  const asked = isWork(clause) ? askedFor(text.trim(), catalog.names, opens) : undefined;
  return { clauses: [clause], named: asked?.agent, onlyNames: asked?.alone };
}

export function joined(jobs: readonly Job[]): Job {
  if (jobs.length === 1) return jobs[0]!;
  const clauses = ([] as Clause[]).concat(...jobs.map((job) => job.clauses));
  return { clauses, named: jobs.find(({ named }) => named !== undefined)?.named };
}

/** What the ranker is asked: the job's instruction, without its payload, constraints and asides. */
export function queryOf({ catalog, reading, corrections }: Matter, job: Job): Query {
  const clauses = job.clauses.slice(0, tellingClauses);
  const work = clauses.filter(isWork);
  const text = (work.length > 0 ? work : clauses).map((clause) => clause.instruction).join(', ');
  return { text: withoutMentions(text, catalog.names), request: textOf(reading, job), corrections };
}

export function rankingOf(matter: Matter, job: Job): Ranking {
  job.ranking ??= matter.catalog.ranker.byWords(queryOf(matter, job));
  return job.ranking;
}

/** Whether a job opens with a word that its best agent answers to: "lint", "run lint", "on telegram". */
export function opensWithTrigger(matter: Matter, job: Job): boolean {
  const agent = matter.catalog.agent(rankingOf(matter, job).ranked[0]?.agent ?? '');
  const word = openingWords(job.clauses[0]!.instruction, 2).find(
    (one) => !prepositions.has(one) && one !== 'do' && one !== 'run',
  );
  return agent !== undefined && [agent.name, ...agent.triggers].some((trigger) => trigger.toLowerCase() === word);
}
