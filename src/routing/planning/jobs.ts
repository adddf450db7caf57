/** A job is a run of neighbouring clauses that one agent would take. */
import type { Correction } from '../../../machines/work.ts';
import type { Catalog } from '../catalog-types.ts';
import type { Span } from '../reading/clauses.ts';
import { withoutCourtesy } from '../reading/grammar.ts';
import { askedFor } from '../reading/named.ts';
import { type Clause, instructionOf, isWork, payloadOf, type Reading, wordsOf } from '../reading/read.ts';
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
  /** By words alone; worked out when first needed. */
  ranking?: Ranking;
}

/** A job has said what it is long before this many clauses. */
const tellingClauses = 30;

export const spanOf = ({ clauses }: Job): Span => ({ start: clauses[0]!.start, end: clauses.at(-1)!.end });

export const isLoneVerb = (reading: Reading, job: Job): boolean =>
  /^[\w-]+$/.test(withoutCourtesy(wordsOf(reading, spanOf(job))));

export function jobOf({ catalog, reading }: Matter, clause: Clause): Job {
  // A name in quotation marks or backticks is still a name, but nothing in a longer payload is.
  const text = payloadOf(reading, clause).includes(' ') ? instructionOf(reading, clause) : wordsOf(reading, clause);
  const asked = isWork(clause) ? askedFor(text.trim(), catalog.names) : undefined;
  return { clauses: [clause], named: asked?.agent, onlyNames: asked?.alone };
}

export const joined = (jobs: readonly Job[]): Job => ({
  clauses: jobs.flatMap(({ clauses }) => clauses),
  named: jobs.find(({ named }) => named !== undefined)?.named,
  onlyNames: jobs.every(({ onlyNames }) => onlyNames),
});

/** What the ranker is asked. Constraints count as payload, and a negated action does not count at all. */
export function queryOf({ reading, corrections }: Matter, job: Job): Query {
  const clauses = job.clauses.slice(0, tellingClauses);
  const work = clauses.filter(isWork);
  const chosen = work.length > 0 ? work : clauses;
  const text = chosen.map((clause) => instructionOf(reading, clause)).join(', ');
  const extras = clauses.map((clause) => {
    if (isWork(clause) || work.length === 0) return payloadOf(reading, clause);
    return clause.form === 'negation' ? '' : wordsOf(reading, clause);
  });
  return { text, payload: extras.join(' ').trim() || undefined, corrections };
}

export function rankingOf(matter: Matter, job: Job): Ranking {
  job.ranking ??= matter.catalog.ranker.byWords(queryOf(matter, job));
  return job.ranking;
}
