/** What a line means within a conversation, when it is not a new task. */
import type { Catalog } from './catalog-types.ts';
import { withoutCourtesy } from './reading/grammar.ts';
import { nameAt } from './reading/named.ts';
import { isOrder, read } from './reading/read.ts';
import { determiners, objectPronouns, openingWords, prepositions } from './reading/words.ts';

const longest = 200;
const ordinals = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth', 'seventh', 'eighth', 'ninth', 'tenth'];

/** A correction objects to a choice, or hands on work that was already given. */
const objects =
  /\b(?:no+|nope|nah|not|wrong|incorrect|correction|actually|instead|rather|oops|wait|stop|sorry|meant?|should|belongs?|(?:re-?)?route|re-?assign|redirect|redo|again|switch|better|more of|(?:job|one|task|is|was) for|step|(?:give|hand|pass|assign) (?:it|that))\b|'s for\b|n't\b/i;

/** All that a correction says besides its agents. One word outside this list makes the line a task. */
const correcting = new Set(
  `a actually again agent always an and ask asked assign be been belong belongs better but by can change choice correction
  could did didn't do does dont don't fit for from give given go goes going gone had hand handle handled handles have hey hmm
  i i'd incorrect instead is isn't it it's its job just kind let like make mean meant more move nah need needed needs no noo
  nope not now of oh ok okay on one oops ought over pass pick picked please pls prefer rather re-assign re-route really
  reassign redirect redo request requests reroute right route routed said send sent should should've shouldn't sorry step
  stop switch take task than thanks that that's thats the these thing things think this to try um use used wait want wanted
  was way went why with work would wrong you`.split(/\s+/),
);

const refusal = /\b(?:not|than|instead of|don'?t|shouldn't)(?: (?:to|for|the|use|go|by))*$/;
/** The plainest forms, in which a word that names no agent was still meant to. */
const misspelt =
  /^(?:no\W+(?:this|that|it) should (?:go|have gone) to ([\w:-]+) instead|(?:no\W+)?(?:this|that|it) should (?:go|have gone) to (?:the )?(\w+[-_:][\w:-]+)(?: agent)?(?: instead)?)\W*$/i;

export interface SpokenCorrection {
  agent: string;
  /** Counted from 1. */
  step?: number;
  /** A reason or constraint that came with it: "and make sure it is short". */
  rest?: string;
}

/**
 * Reads "no, this should go to X instead" and its variants. A line that also states a task is not a correction.
 * A name that is not in the catalog comes back as typed, for the caller to refuse with the known ones.
 */
export function readCorrection(text: string, catalog: Catalog): SpokenCorrection | undefined {
  if (text.length > longest) return undefined;
  const line = text.replaceAll('’', "'").replace(/\s+/g, ' ').trim();
  if (!objects.test(line)) return undefined;
  const spoken = parse(line.replace(/'s (?=job|thing)/, ' '), catalog.names) ?? parseWithRemark(line, catalog.names);
  const typed = misspelt.exec(line)?.slice(1).find(Boolean);
  return spoken ?? (typed === undefined ? undefined : { agent: typed });
}

/** A correction may end in a remark or a constraint, but not in more work. */
function parseWithRemark(line: string, names: readonly string[]): SpokenCorrection | undefined {
  for (const { index, 0: joint } of line.matchAll(/[,.;] (?:and |but )?| (?:and|but) | (?=because |since )/g)) {
    const [head, rest] = [line.slice(0, index), line.slice(index + joint.length)];
    const spoken = objects.test(head) ? parse(head.replace(/'s (?=job|thing)/, ' '), names) : undefined;
    if (!spoken) continue;
    const forms = read(`do it, ${rest}`).clauses.slice(1);
    return forms.some((clause) => isOrder(clause) || clause.form === 'question') ? undefined : { ...spoken, rest };
  }
  return undefined;
}

function parse(line: string, names: readonly string[]): SpokenCorrection | undefined {
  const said: string[] = [];
  const wanted = new Set<string>();
  let step: number | undefined;
  let rest = line;
  while (true) {
    rest = rest.replace(/^[ ,.;:!?()—–-]+/, '');
    const word = /^[^ ,.;:!?()—–]+/.exec(rest)?.[0].toLowerCase();
    if (word === undefined) break;
    const name = nameAt(rest, names);
    // An agent may be called "go" or "a". It is meant only where the line could end.
    if (name && (name.marked || !correcting.has(word) || /^(?: instead| please)?\W*$/i.test(name.rest))) {
      if (!refusal.test(said.join(' '))) wanted.add(name.agent);
      said.push(name.agent);
      rest = name.rest;
      continue;
    }
    if (said.at(-1) === 'step' && /^#?\d+$/.test(word)) step = Number(word.replace('#', ''));
    else if (ordinals.includes(word)) step = ordinals.indexOf(word) + 1;
    else if (!correcting.has(word)) return undefined;
    said.push(word);
    rest = rest.slice(word.length);
  }
  const [agent] = wanted;
  if (agent === undefined || wanted.size > 1) return undefined;
  return step === undefined ? { agent } : { agent, step };
}

/** Ways to ask for the last answer again, differently. */
const revising = new Set(
  `again another briefer bullet bullets casual clearer concise condense continue deeper detail detailed details differently
  elaborate example examples expand explain formal friendlier further less list longer mean more paragraph plain plainer
  polite redo rephrase retry reword rewrite sentence sentences shorten shorter simpler simplify summarise summarize table
  cut nicer same specific terse tighten tighter tl tldr translate trim verbose version why wordy words`.split(/\s+/),
);
const neutral = new Set(
  `and be bit but can could do even give go going good great half hmm i instead is just keep little long lot make much no
  now ok okay once one please pls points put say short slightly so still thanks that's three time too try turn two use
  way what you dr first second third last point part`.split(/\s+/),
);
const language =
  /^(?:english|spanish|french|german|italian|portuguese|dutch|japanese|chinese|korean|russian|json|markdown|python|typescript)$/;

/** Whether a line has no subject of its own, and so is about the previous answer: "shorter, please". */
export function isFollowUp(text: string, catalog: Catalog): boolean {
  if (text.length > longest) return false;
  const words = openingWords(withoutCourtesy(text.trim()), longest);
  const revises = (word: string) => revising.has(word) || language.test(word);
  const isEmpty = (word: string) =>
    /^(?:\d+|without)$/.test(word) || [neutral, determiners, objectPronouns, prepositions].some((set) => set.has(word));
  const subject = words.filter((word) => !revises(word) && !isEmpty(word));
  const adjusts = /\b(?:make (?:it|that|them)|too|more|less|go on|keep going)\b|^(?:without|same)\b/i.test(text);
  if (subject.length === 0) return adjusts || words.some(revises);
  // "Make it punchier" has one word of its own, which is a subject only if some agent claims it.
  if (subject.length > 1 || !(adjusts || subject[0]!.endsWith('ier'))) return false;
  return !catalog.ranker.byWords({ text: subject[0]! }).ranked[0]?.sure;
}
