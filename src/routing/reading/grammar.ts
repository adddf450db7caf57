/** What one clause does, judged by how it opens. */
import {
  auxiliaries,
  determiners,
  isFunctionWord,
  isGerund,
  isPast,
  objectPronouns,
  opener,
  openingWords,
  pointing,
  prepositions,
  questionWords,
  subjects,
  verbs,
} from './words.ts';

/**
 * - `command`: "review it". `bare`: a verb with no sign of an object, which may be a noun: "deploy process".
 * - `question`: "why did it fail". `wish`: "I need a guide". `statement`: "the build is red". `fragment`: "the worker".
 * - `constraint`: "make sure it is fast". `negation`: "don't deploy". `aside`: "the scan can wait", "before I merge".
 */
export type Form =
  'command' | 'bare' | 'question' | 'wish' | 'statement' | 'fragment' | 'constraint' | 'negation' | 'aside';

export interface Grammar {
  form: Form;
  /** Set on "before you merge" and "after merging": when the rest of the sentence happens, seen from this clause. */
  timing?: 'before' | 'after';
  /** Opens with "once that's done" or "if it passes", so it follows what came before. */
  waits?: boolean;
}

const courtesy =
  opener(`ok, okay, so, now, please, pls, plz, kindly, just, only, also, first, firstly, second, secondly,
third, quickly, maybe, hey, hi, oh, btw, i guess, go ahead, go ahead and, let's, lets, can you, can u, could you, could u, would you,
will you, can someone, could someone, i need you to, i want you to, i'd like you to, i would like you to, we need you to,
i need someone to, have someone, get someone to, you can, you should, don't forget to, dont forget to, do not forget to, remember to`);

/** The text from its first word that says something: without "ok so could you please". */
export function withoutCourtesy(text: string): string {
  let rest = text.startsWith('(') ? text.slice(1) : text;
  for (let count = 0; count < 6; count++) {
    const shorter = courtesy(rest);
    if (shorter === undefined) break;
    rest = shorter;
  }
  return rest;
}

/** An opening, and what must follow it, that gives a clause its form. The first that fits decides. */
const openings: [Form, ReturnType<typeof opener>, RegExp?][] = [
  [
    'negation',
    opener("do not, don't, dont, never"),
    /^(?!(?:know|understand|have|mind|think|remember|see|get|you|i|we|let)\b)/i,
  ],
  [
    'negation',
    opener("i don't want, i do not want, i don't need, we don't need, we don't want"),
    /^(?:you to|it|an?|any)\b/i,
  ],
  ['negation', opener('no need, instead of, rather than, hold off')],
  ['negation', opener('without, avoid'), /^\w+ing\b/i],
  ['negation', opener('not'), /^(?!sure|in |\w+ing\b|able)/i],
  ['negation', opener('no'), /^\w+(?: \w+)?(?: needed| required| necessary| yet| please| for now|$)/i],
  [
    'negation',
    opener('skip, never mind, nevermind, forget, forget about'),
    /^(?!this |to )(?:the )?\w+(?: \w+)?(?: for now| this time)?$/,
  ],
  [
    'constraint',
    opener(`make sure, making sure, make certain, ensure, ensuring, be sure, be careful, be brief, be concise, use only,
    using only, only use, stick to, stick with, limit it, avoid, without, it must, they must, this must, it has to,
    it needs to, no more than, at most`),
  ],
  ['constraint', opener('keep, keeping'), /^(?:it|them|the|things|everything|this)\b/i],
  [
    'constraint',
    opener('make it, make them'),
    /^(?:short|brief|friendly|polite|formal|casual|concise|funny|clear|simple|quick|readable)\w*$/i,
  ],
  [
    'constraint',
    opener('focus on, focusing on, pay attention to, cite, be strict, be thorough, be honest, be specific'),
  ],
  ['constraint', opener('leave'), /\b(?:alone|untouched|as is)\b/i],
  ['aside', opener("i already, we already, i've already, we've already, i have already, we have already")],
  [
    'wish',
    opener("i, we, i'd, we'd, i would, we would"),
    /^(?:also |really |just |only )?(?:need|want|like|wanna|have to|should)\b/i,
  ],
  ['wish', opener('need, want')],
  ['fragment', opener('when i, when we, when you')],
  ['question', opener('do i, do we, do you, do u, do my, do our, do they')],
];

const dismissals = [' can wait', ' not needed', " isn't needed", ' not necessary', ' comes later'];

const isObject = (word: string): boolean => objectPronouns.has(word) || determiners.has(word) || word[0] === '#';

function formOf(text: string): Form {
  const [first = '', second = ''] = openingWords(text, 2);
  for (const opening of openings) {
    const rest = opening[1](text, first);
    if (rest !== undefined && opening[2]?.test(rest) !== false) return opening[0];
  }
  if (dismissals.some((phrase) => text.includes(phrase))) return 'aside';
  if (questionWords.has(first) || auxiliaries.has(first)) return 'question';
  if (verbs.has(first) && !auxiliaries.has(second)) {
    return isObject(second) || prepositions.has(second) || questionWords.has(second) ? 'command' : 'bare';
  }
  if (subjects.has(first) || openingWords(text, 8).some((word) => auxiliaries.has(word))) return 'statement';
  return !isFunctionWord(first) && isObject(second) && !isPast(first) && !/(?:[^s]s|ing|ed|ly)$/.test(first)
    ? 'command'
    : 'fragment';
}

const awaiting = opener('once, when, after, if, assuming, as soon as');
const outcome =
  /^(?:(?:that|this|it|they|you(?! look)|all|everything)(?:['’]?s|['’]re| is| are| has| have| looks?)? (?:all )?)?(?:done|finished|complete|ready|there|in place|in|out|up|live|merged|green|clean|fine|okay|ok|good|well|approved|passed|passes|pass|works|succeeds|lands|so)(?:[ ,]+|$)/;

/** The text after "once that's done" or "if it passes"; undefined when it opens otherwise. */
function afterCondition(text: string): string | undefined {
  const rest = awaiting(text);
  const awaited = rest === undefined ? null : outcome.exec(rest.toLowerCase());
  return awaited ? withoutCourtesy(rest!.slice(awaited[0].length)) : undefined;
}

/** Whether a clause only leads into the next: "please", "once that's done". */
export function isLeadIn(clause: string): boolean {
  if (clause.length > 40) return false;
  const text = withoutCourtesy(clause);
  return text === '' || /^(?:tell me|let me know|i wonder)$/i.test(text) || afterCondition(text) === '';
}

/** The text from its verb on, where a condition or "before you" stands in front of that. */
export function withoutTiming(clause: string): string {
  const text = withoutCourtesy(clause);
  return afterCondition(text) ?? text.replace(/^(?:before|after|once) (?:you(?:['’]ve| have)? )?/i, '');
}

const timed = opener('before, after, once');

export function grammarOf(clause: string): Grammar {
  const text = withoutCourtesy(clause.slice(0, 300));
  const awaited = afterCondition(text);
  if (awaited !== undefined) return { form: formOf(awaited), waits: true };
  if (timed(text) === undefined) return { form: formOf(text) };
  const [when, next = ''] = openingWords(text, 2);
  if (/^(?:u|you(?:'ve|'re)?)$/.test(next) || isGerund(next)) {
    return { form: 'command', timing: when === 'before' ? 'before' : 'after' };
  }
  return { form: 'aside' };
}

const backward =
  /\b(?:it|its|them|those|both|whatever|accordingly|based on|findings|results?|you (?:find|found|suggest)|(?:the|a|any|your) (?:output|summary|report|reason|answer|link|fix|fixes|changes|outcome|issues))\b|^\w+ (?:that|these)\b|\bthat$/;

/** Whether a clause leans on something said or done before it: "document it", "post the findings". */
export const refersBack = (text: string): boolean => backward.test(text.toLowerCase());

const toTheUser =
  opener(`tell me, tell us, tell him, tell her, show me, show us, give me, give us, walk me, let me know,
let us know, report back, explain, summarise, summarize, list, suggest, recommend, say`);
const toOthers = opener(
  'send, post, tell, message, notify, ping, announce, share, forward, alert, broadcast, let, dm, slack',
);

/** Whether a clause asks for an answer, as any agent gives: "tell me what you think". */
export const asksForReport = (text: string): boolean => toTheUser(text) !== undefined;

export const sendsMessage = (text: string): boolean => toOthers(text) !== undefined && !asksForReport(text);

/** Whether an instruction says nothing but "see this": "I keep getting this, can you help?". Its payload is the task. */
export function onlyPoints(text: string): boolean {
  const areEmpty = (count: number) =>
    openingWords(text, count).every((word) => pointing.has(word) || isFunctionWord(word));
  return areEmpty(4) && areEmpty(30);
}

/** Whether a clause says what the user has done: "I just merged it". */
export function tellsHistory(text: string): boolean {
  const [subject = '', ...rest] = openingWords(text, 3);
  return ['i', 'we', "i've", "we've"].includes(subject) && rest.some((word) => isPast(word) || word === 'tried');
}
