/** Reads a request without knowing the agents: its clauses, its payload and what it rules out. */
import { limits } from '../../support/limits.ts';
import { type Cut, cutClauses, type Span } from './clauses.ts';
import { type Form, type Grammar, grammarOf } from './grammar.ts';
import { hiddenIn, maskPayload } from './payload.ts';
import { maskReferences } from './references.ts';

export type Clause = Cut & Grammar;

export interface Reading {
  request: string;
  /** The request with its payload blanked out. */
  masked: string;
  clauses: Clause[];
}

/** Enough for the longest plan, with several clauses to a step. What lies beyond is handed over unread. */
const mostClauses = limits.steps * 10;

const channel = /(?<!\S)#(?![\da-f]{3}\b|[\da-f]{6}\b|include\b|define\b|if\b|pragma\b)[a-z][\w-]*/g;

const limiting: readonly Form[] = ['constraint', 'negation'];

/** Whether a clause says what to do, as against how, or what not to. */
export const isWork = ({ form }: Clause): boolean => form !== 'aside' && !limiting.includes(form);

/** "Make sure it is small and fast" is one constraint. */
function continues(previous: Clause, clause: Clause): boolean {
  if (!limiting.includes(previous.form) || clause.timing) return false;
  if (clause.joint === 'and')
    return clause.form === 'fragment' || (clause.form === 'statement' && previous.form === 'constraint');
  return (
    clause.form === 'fragment' &&
    (clause.joint === 'none' || (clause.joint === 'comma' && previous.form === 'constraint'))
  );
}

export function read(request: string): Reading {
  const masked = maskReferences(maskPayload(request));
  const clauses: Clause[] = [];
  for (const cut of cutClauses(masked, mostClauses)) {
    const clause = { ...cut, ...grammarOf(masked.slice(cut.start, cut.end)) };
    const previous = clauses.at(-1);
    if (previous && continues(previous, clause)) previous.end = clause.end;
    else clauses.push(clause);
  }
  return { request, masked, clauses };
}

export const wordsOf = ({ request }: Reading, { start, end }: Span): string => request.slice(start, end);

/** A stretch without its payload. In "#deploy" the sign says where a message goes, and the name says nothing. */
export function instructionOf({ masked }: Reading, { start, end }: Span): string {
  const text = masked.slice(start, end).replace(/\0+/g, ' ');
  if (!text.includes('#')) return text;
  const elsewhere = /\b(?:telegram|tg|discord|teams|irc|mattermost)\b/i.test(text);
  return text.replace(channel, elsewhere ? '#channel' : '#slack channel');
}

export const payloadOf = (reading: Reading, span: Span): string =>
  hiddenIn(reading.masked.slice(span.start, span.end), wordsOf(reading, span));

/** The limits that the request states, in the user's words. */
export function constraintsOf(reading: Reading): string[] {
  const stated = reading.clauses.filter(({ form }) => limiting.includes(form));
  return [...new Set(stated.map((clause) => wordsOf(reading, clause)))];
}
