/** What the build of an instruction says about a choice, beyond its bag of words. */
import { headOf } from '../reading/coordination.ts';
import { mentionsDailyLife } from '../reading/daily-life.ts';
import { onlyPoints, sendsMessage } from '../reading/grammar.ts';
import { openingWords, questionWords } from '../reading/words.ts';
import type { Query } from '../scorer.ts';
import { type Choice, choiceOf, settled } from './choice.ts';
import type { Matter } from './jobs.ts';

type Rule = (matter: Matter, query: Query, choice: Choice) => Choice;

/** The model may change the agent, but its doubt alone does not undo what triggers have made sure. */
const byWordsAlone: Rule = ({ catalog }, query, choice) => {
  if (choice.verdict === 'sure') return choice;
  const own = choiceOf(catalog, catalog.ranker.byWords(query));
  return own.verdict === 'sure' && own.candidates[0]!.agent === choice.candidates[0]!.agent ? own : choice;
};

/** Gives the job to the agent whose trigger a part of it surely sets off, if that is one of the best two. */
function byPart({ catalog }: Matter, part: Query, choice: Choice): Choice {
  const ranking = catalog.ranker.byWords(part);
  const [best] = ranking.ranked;
  const winner = choice.candidates.slice(0, 2).find(({ agent }) => agent === best?.agent);
  if (!winner || !best?.sure || !ranking.contributions(best.agent).triggers) return choice;
  if (choice.verdict === 'sure' && winner === choice.candidates[0]) return choice;
  const confidence = Math.max(winner.confidence, Math.min(best.confidence, 0.85));
  return settled({ agent: winner.agent, confidence, reason: ranking.reason(winner.agent) }, choice.candidates);
}

/** When two agents are close, the verb and its object decide, not the topic: "write a README for the Telegram bot". */
const byHead: Rule = (matter, query, choice) => {
  const [first, second] = choice.candidates;
  const contested = choice.verdict === 'unsure' && second !== undefined && second.confidence >= first!.confidence / 4;
  return contested ? byPart(matter, { ...query, text: headOf(query.text) }, choice) : choice;
};

const plainVerbs = new Set('add create fix make write rewrite update generate build rename clean'.split(' '));

/** A verb that suits any work leaves the choice to its object: "fix the broken pipeline", "create a new branch". */
const byObject: Rule = (matter, query, choice) => {
  if (!plainVerbs.has(openingWords(query.text, 1)[0] ?? '')) return choice;
  const noun = openingWords(headOf(query.text), 8)
    .slice(1)
    .findLast((word) => word !== 'file' && word !== 'config');
  if (noun === undefined) return choice;
  const other = byPart(matter, { ...query, text: noun }, choice);
  // "Add a retry policy" makes something, so it cannot pass to an agent that only reads.
  const mayEdit = ({ candidates }: Choice) => matter.catalog.agent(candidates[0]!.agent)!.permissions === 'edit';
  return mayEdit(choice) && !mayEdit(other) ? choice : other;
};

/**
 * Software shares its verbs with daily life: "push the sofa". An agent with a counter-example of that kind takes no such
 * request, unless its other words speak for some agent too. A question or a message may be about anything.
 */
const bySubject: Rule = ({ catalog }, query, choice) => {
  const agent = catalog.agent(choice.candidates[0]!.agent)!;
  if (!mentionsDailyLife(query.text) || !agent.counterExamples.some(mentionsDailyLife)) return choice;
  const [verb = '', ...rest] = openingWords(query.text, 30);
  if (questionWords.has(verb) || (sendsMessage(query.text) && choice.verdict === 'sure')) return choice;
  const others = rest.filter((word) => !mentionsDailyLife(word)).join(' ');
  const [best] = catalog.ranker.byWords({ ...query, text: others }).ranked;
  const isBacked = best && best.confidence >= 0.3 && !onlyPoints(others);
  return isBacked ? choice : { ...choice, verdict: 'none' };
};

/** Only triggers are trusted to say so much with so few words, and the user's corrections say more. */
export const byPhrasing: Rule = (matter, query, choice) => {
  const { catalog } = matter;
  const leader = catalog.agent(choice.candidates[0]?.agent ?? '');
  if (!leader?.triggers.length) return choice;
  if (query.corrections?.length && catalog.ranker.byWords(query).contributions(leader.name).corrections) return choice;
  const rules = [byWordsAlone, byHead, byObject, bySubject];
  return rules.reduce((current, rule) => rule(matter, query, current), choice);
};
