/** Reads a request: its clauses, its payload and what it rules out. */
import { stripVTControlCharacters } from 'node:util';
import { limits } from '../../support/limits.ts';
import type { Catalog } from '../catalog-types.ts';
import { disguiseClaimed } from './claims.ts';
import { type Cut, cutClauses, isAnd, type Span } from './clauses.ts';
import {
  type Form,
  type Grammar,
  grammarOf,
  isLeadIn,
  sendsMessage,
  withoutCourtesy,
  withoutTiming,
} from './grammar.ts';
import { announcesWork, hiddenIn, maskPayload } from './payload.ts';
import { maskReferences } from './references.ts';
import { verbs } from './words.ts';

export interface Clause extends Cut, Grammar {
  /** The clause from its first telling word on, without its payload. */
  instruction: string;
}

type Draft = Omit<Clause, 'instruction'>;

export interface Reading {
  /** Without terminal colour codes. */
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
export const isWork = ({ form }: Grammar): boolean => form !== 'aside' && !limiting.includes(form);

export const isOrder = ({ form }: Grammar): boolean => form === 'command' || form === 'bare';

/** "Make sure it is small and fast" is one constraint. */
function continues(previous: Draft, { joint, form, timing }: Draft): boolean {
  if (!limiting.includes(previous.form) || timing) return false;
  if (previous.form === 'negation') return form === 'fragment' && (joint === 'and' || joint === 'none');
  if (form === 'statement') return joint === 'and';
  return form === 'fragment' && (isAnd(joint) || joint === 'none' || joint === 'comma');
}

/** Joins each lead-in to the clause that it leads into. */
function withLeadIns(masked: string, cuts: Cut[]): Cut[] {
  const result: Cut[] = [];
  let leading = false;
  for (const cut of cuts) {
    const last = result.at(-1);
    const goesAhead = last && cut.joint === 'and' && masked.endsWith(' ahead', last.end);
    if (last && (goesAhead || (leading && ['none', 'comma', 'but'].includes(cut.joint)))) last.end = cut.end;
    else result.push(cut);
    leading = cuts.length > 1 && isLeadIn(masked.slice(cut.start, cut.end));
  }
  return result;
}

/** Finds the comma that "after merging the fix deploy it" leaves out. */
function withMainClause(masked: string, clause: Draft): Draft[] {
  const text = masked.slice(clause.start, clause.end);
  for (const { index, 1: word } of text
    .slice(0, 200)
    .matchAll(/(?<!\b(?:you|to|the|an?|before|after|once)) (\w+)(?= (?:it|them|the|an?|#\S+)\b)/g)) {
    if (!verbs.has(word!)) continue;
    const cut = clause.start + index;
    return [
      { ...clause, end: cut },
      { start: cut + 1, end: clause.end, joint: 'comma', form: 'command' },
    ];
  }
  return [clause];
}

/** What a line such as "three things:" or "review these files:" makes of the list under it. */
function listRole(intro: string): 'steps' | 'objects' | undefined {
  if (!intro.endsWith(':')) return undefined;
  if (announcesWork.test(intro.slice(-61, -1))) return 'steps';
  return /\b(?:these|following|requirements|with|should)\b/i.test(intro) || sendsMessage(withoutCourtesy(intro))
    ? 'objects'
    : undefined;
}

function draftsOf(masked: string): Draft[] {
  const clauses: Draft[] = [];
  let listed = false;
  for (const cut of withLeadIns(masked, cutClauses(masked, mostClauses))) {
    const { form, timing, waits } = grammarOf(masked.slice(cut.start, cut.end));
    const joint = waits && cut.joint !== 'item' ? 'sequence' : cut.joint;
    const clause: Draft = { start: cut.start, end: cut.end, joint, form, timing, waits };
    const previous = clauses.at(-1);
    // In "it broke after the update", what comes after is part of the story.
    if (form === 'aside' && joint === 'none' && previous && !isOrder(previous)) clause.form = 'fragment';
    const role = previous && joint === 'item' ? listRole(masked.slice(previous.start, previous.end)) : undefined;
    if (previous && role === 'steps') previous.form = 'aside';
    listed = role === 'objects' || (listed && (joint === 'item' || masked[cut.start - 1] !== '\n'));
    if (previous && (listed || continues(previous, clause))) previous.end = clause.end;
    else clauses.push(...(timing ? withMainClause(masked, clause) : [clause]));
  }
  // With nothing else to do, "make sure the alarm is set" or "skip the song" is the task. "Don't deploy" never is.
  const forbids = ({ start, end }: Draft) =>
    /^(?:do not|don['’]?t|never|no need)\b/i.test(withoutCourtesy(masked.slice(start, end)));
  const task = clauses.some(isWork) ? undefined : clauses.find((clause) => clause.form !== 'aside' && !forbids(clause));
  if (task) task.form = 'command';
  return clauses;
}

/** In "#deploy" the sign says where a message goes, and the name says nothing. */
function instructionIn(masked: string): string {
  const text = masked.includes('\0') ? masked.replace(/\0+/g, ' ') : masked;
  if (!text.includes('#')) return text;
  const elsewhere = /\b(?:telegram|tg|discord|teams|irc|mattermost)\b/i.test(text);
  return text.replace(channel, elsewhere ? '#channel' : '#slack channel');
}

/** `catalog` says which words are triggers, and so neither filler nor joints. */
export function read(given: string, catalog?: Catalog): Reading {
  const request = given.includes('\x1b') ? stripVTControlCharacters(given) : given;
  const masked = maskReferences(maskPayload(request.replaceAll('\u00a0', ' ')));
  const disguised = catalog ? disguiseClaimed(masked, catalog) : masked;
  const clauses = draftsOf(disguised).map(({ start, end, joint, form, timing, waits }) => {
    const text = disguised.slice(start, end);
    const { length } = timing || waits ? withoutTiming(text) : withoutCourtesy(text) || text;
    return { start, end, joint, form, timing, instruction: instructionIn(masked.slice(end - length, end)) };
  });
  return { request, masked, clauses };
}

export const wordsOf = ({ request }: Reading, { start, end }: Span): string => request.slice(start, end);

export const payloadOf = (reading: Reading, span: Span): string =>
  hiddenIn(reading.masked.slice(span.start, span.end), wordsOf(reading, span));

/** The limits that the request states, in the user's words. */
export function constraintsOf(reading: Reading): string[] {
  const stated = reading.clauses.filter(({ form }) => limiting.includes(form));
  return [...new Set(stated.map((clause) => wordsOf(reading, clause)))];
}
