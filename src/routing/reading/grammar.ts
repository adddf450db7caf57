/** What one clause does, judged by how it opens. */
import {
  auxiliaries,
  determiners,
  isGerund,
  nonVerbs,
  objectPronouns,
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
  /^(?:(?:\(|ok(?:ay)?|so|now|please|pls|plz|kindly|just|only|also|first(?:ly)?|second(?:ly)?|third|quickly|maybe|hey|hi|oh|btw|i guess|go ahead|let['’]?s|(?:can|could|would|will) (?:you|u|someone)|(?:i|we)(?: need| want| would like|['’]d like) (?:you|someone) to|you (?:can|should)|(?:don['’]?t|do not) forget to|remember to)(?:\s+|(?<=\()|$)){1,6}/i;
const condition =
  /^(?:once|when|after|if|assuming|as soon as) (?:(?:that|this|it|they|you|all|everything)(?:['’]?s|['’]re| is| are| has| have| looks?)? (?:all )?)?(?:done|finished|complete|ready|there|in place|in|out|up|live|merged|green|clean|fine|ok(?:ay)?|good|well|approved|pass(?:ed|es)?|works|succeeds|lands|so)\b ?/i;
const negation =
  /^(?:(?:do not|don['’]?t|never)\b(?! (?:know|understand|have|mind|think|remember|see|get|you|i|we|let)\b)|no need\b|(?:i|we) (?:do not|don['’]?t) (?:want|need) (?:you to|it|an?y?)\b|without \w+ing\b|instead of\b|rather than\b|not (?!sure|working|able)|no \w+(?: \w+)?(?: needed| required| necessary| yet| please| for now|$)|avoid \w+ing\b|hold off\b|(?:skip|never ?mind|forget(?: about)?) the \w+(?: \w+)?$)/i;
const constraint =
  /^(?:mak(?:e|ing) (?:sure|certain)|ensur(?:e|ing)|be (?:sure|careful|brief|concise)|keep(?:ing)? (?:it|them|the|things|everything|this)|(?:use|using) only|only use|stick (?:to|with)|limit (?:it|yourself)|avoid|without|leave .{1,40} (?:alone|untouched|as is)|(?:it|they|this|everything) (?:must|has to|have to|needs to)|must|no more than|at most)\b/i;
const dismissed =
  /\b(?:can wait|is(?: not|n['’]t) (?:needed|necessary)|not needed|comes? later)\b|^(?:i|we)(?:['’]ve| have)? already\b/i;
const wish =
  /^(?:(?:i|we)(?:['’]d| would)?(?: also| really| just| only)? (?:need|want|like|wanna|have to|should)|need|want)\b/i;
const timed = /^(before|after|once) (?:(you(?:['’]ve|['’]re| have| are)?(?: done| finished| finish)?) )?/i;

const isFunctionWord = (word: string): boolean =>
  [determiners, objectPronouns, prepositions, subjects, auxiliaries, nonVerbs].some((words) => words.has(word));

const isObject = (word: string): boolean => objectPronouns.has(word) || determiners.has(word) || word[0] === '#';

function formOf(text: string): Form {
  if (negation.test(text)) return 'negation';
  if (constraint.test(text)) return 'constraint';
  if (wish.test(text)) return 'wish';
  const words = openingWords(text, 8);
  const [first = '', second = ''] = words;
  if (questionWords.has(first) || (first === 'do' && /^(?:i|we|you|u|my|our|they)$/.test(second))) return 'question';
  if (auxiliaries.has(first)) return 'question';
  if (verbs.has(first) && !auxiliaries.has(second)) {
    return isObject(second) || prepositions.has(second) || questionWords.has(second) ? 'command' : 'bare';
  }
  if (subjects.has(first) || words.some((word) => auxiliaries.has(word))) return 'statement';
  return !isFunctionWord(first) && isObject(second) && !/(?:[^s]s|ing|ed|ly)$/.test(first) ? 'command' : 'fragment';
}

/** The text from its first word that says something: without "ok so could you please". */
export const withoutCourtesy = (text: string): string => text.replace(courtesy, '');

/** Whether a clause only leads into the next: "please", "once that's done". */
export const isLeadIn = (clause: string): boolean =>
  clause.length < 60 && withoutCourtesy(withoutCourtesy(clause).replace(condition, '')) === '';

export function grammarOf(clause: string): Grammar {
  const text = withoutCourtesy(clause.slice(0, 300));
  const awaited = condition.exec(text);
  if (awaited)
    return { form: formOf(withoutCourtesy(text.slice(awaited[0].length).replace(/^[ ,]+/, ''))), waits: true };
  if (dismissed.test(text)) return { form: 'aside' };
  const time = timed.exec(text);
  if (!time) return { form: formOf(text) };
  const timing = time[1]!.toLowerCase() === 'before' ? 'before' : 'after';
  const [first = ''] = openingWords(text.slice(time[0].length), 1);
  if (time[2] || isGerund(first)) return { form: 'command', timing };
  return { form: first === 'i' || first === 'we' ? 'aside' : 'fragment' };
}

const backward =
  /\b(?:it|its|them|those|both|whatever|accordingly|based on|findings|results?|(?:the|a|any|your) (?:output|summary|report|reason|answer|link|fix(?:es)?|changes|outcome|issues))\b|^\w+ (?:that|these)\b|\bthat$/i;
const toTheUser =
  /^(?:(?:tell|show|give|walk) (?:me|us|him|her)|let (?:me|us) know|report back|explain|summari[sz]e|list|suggest|recommend|say)\b/i;
const messaging =
  /^(?:send|post|tell(?! me| us)|message|notify|ping|announce|share|forward|alert|broadcast|let (?!me|us))\b/i;

/** Whether a clause leans on something said or done before it: "document it", "post the findings". */
export const refersBack = (text: string): boolean => backward.test(text);

/** Whether a clause asks for an answer, as any agent gives: "tell me what you think". */
export const asksForReport = (text: string): boolean => toTheUser.test(withoutCourtesy(text));

export const sendsMessage = (text: string): boolean => messaging.test(withoutCourtesy(text));

/** Whether an instruction says nothing but "see this": "I keep getting this, can you help?". Its payload is the task. */
export function onlyPoints(text: string): boolean {
  const words = openingWords(text, 30);
  return words.every((word) => pointing.has(word) || isFunctionWord(word));
}
