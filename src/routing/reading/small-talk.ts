import type { Agent } from '../../registry/schema.ts';
import { firstWordOf, opener, openingWords } from './words.ts';

const pleasantries = `hi, hello, hey, hiya, howdy, yo, greetings, good morning, good afternoon, good evening,
good night, good day, good job, good work, morning, thanks, thank you, thx, ty, cheers, bye, goodbye, see you, see ya,
how's it going, how is it going, how are you, how are things, how r u, what's up, whats up, who are you, what can you do,
are you there, are you a bot, nice to meet you, nice job, nice work, nice one, great job, great work, well done,
have a nice, have a good, have a great, appreciate it, never mind, nevermind, sounds good, got it, ok, okay, cool, great,
nice, awesome, perfect, lol, haha, sorry`;
const pleasantry = opener(pleasantries);
const starters = new Set(pleasantries.split(/,\s+/).map(firstWordOf));
const padding =
  opener(`there, all, everyone, team, again, so, very, much, a lot, for, the, your, that, that's, help, helped,
helpful, today, day, weekend, doing, later, tomorrow, friend, mate, buddy, and, was, is, you, routeslip, -`);

/** Whether a request is only a greeting, thanks or chat, with no task in it. */
export function isSmallTalk(request: string): boolean {
  const [first = ''] = request.length > 100 ? [] : openingWords(request, 1);
  if (!starters.has(first)) return false;
  let rest = pleasantry(openingWords(request, 100).join(' '));
  while (rest) rest = pleasantry(rest) ?? padding(rest);
  return rest === '';
}

const phrasesOf = ({ name, triggers, examples }: Agent): string[] => [
  name.replaceAll('-', ' '),
  ...triggers,
  ...examples,
];

/** Whether an agent is there for small talk. No other is sent any. */
export function makesSmallTalk(agent: Agent | undefined): boolean {
  if (!agent) return false;
  return (
    phrasesOf(agent).some(isSmallTalk) ||
    /\b(?:greet|small.talk|chit.?chat)/i.test(`${agent.name} ${agent.description}`)
  );
}

const answerWords = new Set(
  `yes yeah yep sure no nope approve approved reject retry again skip abort cancel stop continue proceed go ahead
  help`.split(/\s+/),
);
const fillers = new Set('it that this the plan step please ok okay thanks try can you me'.split(' '));

/** Whether a request only answers a question that is not open here: "yes, approve it", "retry". */
export function isBareAnswer(request: string): boolean {
  if (request.length > 30) return false;
  const words = openingWords(request, 30).filter((word) => !fillers.has(word) && !Number(word));
  return words.length > 0 && words.every((word) => answerWords.has(word));
}

/** Whether an agent is there for such answers, as one with the trigger "retry" is. */
export const takesAnswers = (agent: Agent | undefined): boolean =>
  agent !== undefined && agent.origin !== 'packaged' && phrasesOf(agent).some(isBareAnswer);
