import type { Agent } from '../../registry/schema.ts';

const pleasantry =
  /\b(?:hi|hello|hey|hiya|howdy|yo|greetings|good (?:morning|afternoon|evening|night|day|job|work|bot)|morning|thanks|thank you|thx|ty|cheers|bye|goodbye|see (?:you|ya)|how(?:['’]s| is) it going|how are (?:you|u|things)|what['’]?s up|who are you|what can you do|are you (?:there|a bot|real)|(?:nice|great) (?:to meet you|job|work|one)|well done|have a (?:nice|good|great) \w+|appreciate it|never ?mind|sounds good|got it|ok(?:ay)?|cool|great|nice|awesome|perfect|lol|haha|sorry)\b/gi;
const padding =
  /\b(?:there|all|everyone|again|so|very|much|a lot|for|the|your|that|help|helped|today|doing|later|tomorrow|friend|mate|buddy|and|was|is|you|routeslip)\b|[\s,.!?:;)'’-]/gi;

/** Whether a request is only a greeting, thanks or chat, with no task in it. */
export function isSmallTalk(request: string): boolean {
  if (request.length > 100) return false;
  const rest = request.replace(pleasantry, '');
  return rest.length < request.length && !/\w/.test(rest.replace(padding, ''));
}

/** Whether an agent is there for small talk. No other is sent any. */
export function makesSmallTalk(agent: Agent | undefined): boolean {
  if (!agent) return false;
  const phrases = [agent.name.replaceAll('-', ' '), ...agent.triggers, ...agent.examples];
  return phrases.some(isSmallTalk) || /\b(?:greet|small.talk|chit.?chat)/i.test(`${agent.name} ${agent.description}`);
}
