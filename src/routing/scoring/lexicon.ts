/** Looks a request's words up in a registry's tables, once for all the scorers. */
import { countAt, isEmpty, type Postings, slotOf, weightAt } from '../index/postings.ts';
import { longestPhrase, type Tables } from '../index/tables.ts';
import { topicMarks } from './english.ts';
import { respell } from './spelling.ts';
import { tuning } from './tuning.ts';
import { eachTerm, join, telling, type Word, wordOf, wordsOf } from './words.ts';

export interface Term {
  id: number;
  /** In the words table, or -1. */
  slot: number;
  weight: number;
  /** Its word's place in the request. */
  at: number;
}

/** A phrase of some agent's, found among the request's words. */
export interface Hit {
  slot: number;
  from: number;
  to: number;
}

export interface Analysis {
  /** With typos mended. */
  words: Word[];
  /** Each word's slot in the words table; -1 for a minor or unknown one. */
  slots: number[];
  /** The place of the first telling word, which is most often the verb. */
  lead: number;
  /** What each word counts for by its place, up to 1. */
  emphasis: number[];
  /** Every stem, and those of the other terms that some agent has. */
  terms: Term[];
  /** The weight of all the terms. Scores are divided by it, which makes them comparable between requests. */
  mass: number;
  /** The share of the telling words that some agent has. */
  known: number;
  triggers: Hit[];
  useWhen: Hit[];
  avoidWhen: Hit[];
}

/** What a request asks for is said within this many characters. */
export const longestText = 4000;

/** Inverse document frequency, scaled so that a term of one agent alone has 1. */
export function rarityOf(sharers: number, agents: number): number {
  const size = agents + tuning.unseenAgents;
  return sharers <= 1 ? 1 : Math.log(size / (sharers + 0.5)) / Math.log(size / 1.5);
}

function hitsIn(table: Postings, words: Word[], by: 'id' | 'form'): Hit[] {
  const hits: Hit[] = [];
  if (isEmpty(table)) return hits;
  for (let from = 0; from < words.length; from++) {
    const end = Math.min(words.length, from + longestPhrase);
    for (let to = from, id = 1; to < end; to++) {
      id = join(id, words[to]![by]);
      const slot = slotOf(table, id);
      if (slot >= 0 && !hits.some((hit) => hit.slot === slot)) hits.push({ slot, from, to: to + 1 });
    }
  }
  return hits;
}

/** Once a trigger has named the work, what follows "for" or "about" is only its subject: "a guide for the Slack bot". */
function emphasisOf(words: Word[], trigger: Hit | undefined, lead: number): number[] {
  let share = 1;
  return words.map(({ text }, at) => {
    if (trigger && at === trigger.to && trigger.from <= lead) share = tuning.afterLead;
    if (trigger && at >= trigger.to && topicMarks.has(text)) share = tuning.topic;
    return share / (1 + at / tuning.halfAt);
  });
}

export class Lexicon {
  readonly tables: Tables;
  readonly size: number;
  readonly #rarities: Float32Array;
  /** By slot: whether the request in hand has had the term already. */
  readonly #seen: Uint8Array;
  /** It takes many agents' examples to learn which of "can you" and "where is" say something. Until then none does. */
  readonly #minorShare: number;
  readonly #names: readonly string[];
  readonly #nameWords: Word[][] = [];
  /** Mending a word is dear, and the same unknown words come again and again. */
  readonly #standIns = new WeakMap<Word, Word | null>();
  #lastText: string | undefined;
  #last: Analysis | undefined;

  constructor(tables: Tables, names: readonly string[]) {
    this.#names = names;
    this.tables = tables;
    this.size = tables.sizes.length;
    this.#seen = new Uint8Array(tables.words.keys.length);
    const withExamples = tables.exampleShares.filter(Boolean).length;
    this.#minorShare = Math.min(1, tuning.minorUnlearned + withExamples / 50);
    this.#rarities = new Float32Array(this.size + 1);
  }

  rarityAt(slot: number): number {
    const sharers = countAt(this.tables.words, slot);
    this.#rarities[sharers] ||= rarityOf(sharers, this.size);
    return this.#rarities[sharers]!;
  }

  /** The telling words of an agent's name. */
  nameOf(agent: number): Word[] {
    this.#nameWords[agent] ??= telling(wordsOf(this.#names[agent]!));
    return this.#nameWords[agent];
  }

  /** Whether an agent has a telling word of the request that another lacks. */
  knowsMore({ words, slots }: Analysis, agent: number, other: number): boolean {
    const table = this.tables.words;
    return slots.some(
      (slot, at) => words[at]!.weight === 1 && weightAt(table, slot, agent) > 0 && weightAt(table, slot, other) === 0,
    );
  }

  analyse(text: string): Analysis {
    if (text !== this.#lastText || !this.#last) {
      this.#last = this.#analyse(text.slice(0, longestText));
      this.#lastText = text;
    }
    return this.#last;
  }

  #standInFor(word: Word): Word | null {
    let standIn = this.#standIns.get(word);
    if (standIn === undefined) {
      standIn = this.#standIn(word) ?? null;
      this.#standIns.set(word, standIn);
    }
    return standIn;
  }

  /** A word that no agent has or rules out gives way to the known one that it may be a slip for, or else to its field. */
  #standIn(word: Word): Word | undefined {
    if (slotOf(this.tables.ruledOut, word.id) >= 0) return undefined;
    const respelled = word.weight === 1 && !word.broader ? respell(this.tables.spelling, word.text) : undefined;
    if (respelled) return { ...wordOf(respelled), weight: tuning.guessedWord };
    const broader = word.broader ? wordOf(word.broader) : undefined;
    if (!broader || slotOf(this.tables.words, broader.id) < 0) return undefined;
    // It keeps its own form, so that it sets off no trigger.
    return { ...broader, form: word.form, weight: tuning.broaderWord };
  }

  #analyse(text: string): Analysis {
    const { tables } = this;
    const words = wordsOf(text);
    const slots = words.map(({ id, minor }) => (minor ? -1 : slotOf(tables.words, id)));
    let lead = -1;
    let said = 0;
    let known = 0;
    for (let at = 0; at < words.length; at++) {
      const word = words[at]!;
      if (word.minor) continue;
      if (lead < 0) lead = at;
      const found = slots[at]! >= 0 ? word : this.#standInFor(word);
      if (found && found !== word) [words[at], slots[at]] = [found, slotOf(tables.words, found.id)];
      said += word.weight;
      known += found?.weight ?? 0;
    }

    const triggers = hitsIn(tables.triggers, words, 'form');
    const firstTrigger = triggers.findLast(({ from }) => from === triggers[0]!.from);
    const emphasis = emphasisOf(words, firstTrigger, lead);
    const terms: Term[] = [];
    const seen = this.#seen;
    let mass = 0;
    eachTerm(words, (id, share, at, minor) => {
      const slot = slotOf(tables.words, id);
      if (slot >= 0 && seen[slot]) return;
      if (slot >= 0) seen[slot] = 1;
      const weight =
        (at === 0 && lead === 0 ? share * tuning.openingVerb : share) * emphasis[at]! * (minor ? this.#minorShare : 1);
      if (slot >= 0 || id === words[at]!.id) terms.push({ id, slot, weight, at });
      mass += weight * this.rarityAt(slot);
    });
    for (const { slot } of terms) if (slot >= 0) seen[slot] = 0;
    return {
      words,
      slots,
      lead,
      terms,
      mass,
      known: said && known / said,
      emphasis,
      triggers,
      useWhen: hitsIn(tables.useWhen, words, 'form'),
      avoidWhen: hitsIn(tables.avoidWhen, words, 'id'),
    };
  }
}
