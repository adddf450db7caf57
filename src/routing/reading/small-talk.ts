import type { Agent } from '../../registry/schema.ts';
import { opener, openingWords } from './words.ts';

const pleasantry = opener(`hi, hello, hey, hiya, howdy, yo, greetings, good morning, good afternoon, good evening,
good night, good day, good job, good work, morning, thanks, thank you, thx, ty, cheers, bye, goodbye, see you, see ya,
how's it going, how is it going, how are you, how are things, how r u, what's up, whats up, who are you, what can you do,
are you there, are you a bot, nice to meet you, nice job, nice work, nice one, great job, great work, well done,
have a nice, have a good, have a great, appreciate it, never mind, nevermind, sounds good, got it, ok, okay, cool, great,
nice, awesome, perfect, lol, haha, sorry`);
const padding =
  opener(`there, all, everyone, team, again, so, very, much, a lot, for, the, your, that, that's, help, helped,
helpful, today, day, weekend, doing, later, tomorrow, friend, mate, buddy, and, was, is, you, routeslip, -`);

/** Whether a request is only a greeting, thanks or chat, with no task in it. */
export function isSmallTalk(request: string): boolean {
  if (request.length > 100) return false;
  const start = openingWords(request, 4).join(' ');
  if ((pleasantry(start) ?? padding(start)) === undefined) return false;
  let rest: string | undefined = openingWords(request, 100).join(' ');
  let pleasant = false;
  while (rest) {
    const shorter: string | undefined = pleasantry(rest);
    pleasant ||= shorter !== undefined;
    rest = shorter ?? padding(rest);
  }
  return pleasant && rest === '';
}

/** Whether an agent is there for small talk. No other is sent any. */
export function makesSmallTalk(agent: Agent | undefined): boolean {
  if (!agent) return false;
  const phrases = [agent.name.replaceAll('-', ' '), ...agent.triggers, ...agent.examples];
  return phrases.some(isSmallTalk) || /\b(?:greet|small.talk|chit.?chat)/i.test(`${agent.name} ${agent.description}`);
}
