/** Works out what a messaging step is to send. A message cannot be taken back, so in doubt nothing is sent. */
import type { Handoff } from '../../../machines/work.ts';
import { unavailable } from '../runner.ts';

const pattern = (source: string, flags = 'i') => new RegExp(source, flags);

const posts = 'send|post|share|forward|publish|put|drop';
const tells = 'tell|notify|announce|ping|dm|alert|let|say|inform|remind';
const sending = pattern(`\\b(${posts}|${tells}|message)\\b|^(slack|telegram)\\b`);
const otherWork = pattern(
  "^(please |can you |could you )?(read|check|list|show|search|find|fetch|get|summari[sz]e|delete|remove|pin|create|archive|what|who|did|how|don'?t|do not)\\b",
);
/** An agent's name before the instruction, as in "slack-connector: post it". */
const address = pattern(`^@?(slack|telegram)[\\w-]{0,30}[:,] (?=(${posts}|${tells})\\b)`);
/** The thing to be sent is an earlier result: "post it", "share the summary". */
const pointsBack = pattern(
  `\\b(${posts}|announce) (me |us )?(it|them|(the|a) (?!(\\w+ )?(message|note|dm)\\b|following|text|team|channel|group)\\w+)\\b`,
);

/** What a step says to send, up to its destination: "good morning" in "say good morning on Slack". */
const object = pattern(
  `\\b(?:${posts}|say) (?!(?:to|in|into|on|via|over|with)\\b)(.+?)(?: (?:to|in|into|on|via|over)\\b|$)`,
);
/** A word by which such an object can mean an earlier result. */
const reference = pattern(
  '\\b(it|them|this|that|these|those|the|an?|my|our|your|its|their|what|all|everything|results?|findings|output|summary|report|notes|changelog)\\b',
);

/** Where the user's own words for the message may begin. */
const opening = /(?<=^|\s)["“'‘]|:\s|\b(?:saying|that says|to say|with the (?:text|message))\b[:,]?\s|\bthat\s/gi;
const closers: Record<string, RegExp> = { '"': /"/g, '“': /”/g, "'": /'(?!\p{L})/gu, '‘': /’(?!\p{L})/gu };

/** The instruction is short, however long the message is. */
const longestLead = 500;

/** A messaging step's output. The next one sends the message again without it. */
export const receiptOf = (where: string, message: string): string => `Sent to ${where}:\n${message}`;
const receipt = /^Sent to (Slack|Telegram)\b.{0,200}:\n/;

export function messageTextOf({ task, outputs, skipped }: Pick<Handoff, 'task' | 'outputs' | 'skipped'>): string {
  const { lead, words } = split(task.trim().replace(address, ''));
  if (otherWork.test(lead) || (lead !== '' && !sending.test(lead))) {
    throw unavailable('it can only send messages, and the step does not ask for one');
  }
  if (words && !(outputs.length > 0 && pointsBack.test(lead))) return words;
  if (skipped.length > 0) throw unavailable('the step whose output was to be sent has been skipped');
  const previous = outputs.at(-1)?.text.replace(receipt, '').trim();
  if (!previous) throw unavailable('there is no message to send. Give it in quotes, or after a colon');
  if (!words && asksForOtherText(lead)) {
    throw unavailable('it is unclear what to send. Give the message in quotes, or say "it" for the previous output');
  }
  return words ? `${words}\n\n${previous}` : previous;
}

/** "say good morning" and "remind the team" are not about the step before, whose output may be private. */
function asksForOtherText(lead: string): boolean {
  return /\bremind(er)?\b/i.test(lead) || !reference.test(object.exec(lead)?.[1] ?? 'it');
}

/** The words that the user gave for the message, if any, and the instruction that leads up to them. */
function split(task: string): { lead: string; words?: string } {
  for (const { 0: opener, index } of task.slice(0, longestLead).matchAll(opening)) {
    const lead = task.slice(0, index).trim();
    const rest = task.slice(index + opener.length).trim();
    const closer = closers[opener];
    const words = closer
      ? quotation(lead, rest, closer)
      : /^that\s$/i.test(opener)
        ? report(lead, rest)
        : unquoted(rest);
    if (words !== undefined) return { lead, words };
  }
  return { lead: task.slice(0, longestLead) };
}

/** A quotation is the message unless it names something: the notes for "v2", the "ops" channel. */
function quotation(lead: string, rest: string, closer: RegExp): string | undefined {
  if (/\b(to|in|on|the|a|for|of|about|from|called|named)$/i.test(lead)) return undefined;
  let end: number | undefined;
  // It runs to the last closing mark, so that it can hold another, or else to the one before its destination.
  for (const { index } of rest.matchAll(closer)) {
    end = index;
    if (/^.\s(to|in|on|via)\b/i.test(rest.slice(index, index + 6))) break;
  }
  const words = end === undefined ? undefined : rest.slice(0, end);
  return /\b(to|in) (channel|group|chat)$/i.test(lead) ? undefined : words;
}

/** "that" introduces the message in "tell the team that we shipped", but not in "send that summary". */
function report(lead: string, rest: string): string | undefined {
  const told = pattern(`\\b(${tells})\\b`).test(lead) && !/^(to|on|in|via|with|over)\b/i.test(rest);
  const beginsSentence = /^(the|we|i|it|our|all|there)\b/i.test(rest);
  if (pointsBack.test(lead) || /\b(so|about|of)$/i.test(lead) || !(told || beginsSentence)) return undefined;
  return unquoted(rest.replace(/,? (on|via|in|over) (slack|telegram|tg)[.!]?$/i, ''));
}

const unquoted = (text: string) => /^["“]([^"“”]*)["”]\.?$/.exec(text)?.[1] ?? text;
