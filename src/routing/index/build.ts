/** Agents in, tables out. Time and memory grow in step with the agents' text. */
import type { Agent } from '../../registry/schema.ts';
import { rarityOf } from '../scoring/lexicon.ts';
import { spellingOf } from '../scoring/spelling.ts';
import { tuning } from '../scoring/tuning.ts';
import { eachTerm, phraseId, telling, type Word, wordsOf } from '../scoring/words.ts';
import type { Postings } from './postings.ts';
import { PostingsBuilder } from './postings-builder.ts';
import { gistOf, type Profile, profilesOf } from './profile.ts';
import { longestPhrase, type Tables } from './tables.ts';

const fields = ['name', 'summary', 'phrases', 'examples', 'referred'] as const;
type Field = (typeof fields)[number];

/** An agent's texts, by field. */
type Document = Record<Field | 'avoided', string[]>;

const documentOf = (profile: Profile): Document => ({
  ...profile,
  name: [profile.name],
  summary: [gistOf(profile.summary)],
  examples: profile.examples.filter((example) => !profile.quoted.includes(example)),
});

const lengthOf = (texts: string[]): number => texts.reduce((sum, text) => sum + text.length, 0);

/** BM25F: what one occurrence counts for, by field and agent. A field is compared only among those that have it. */
function fieldWeights(documents: Document[]): Record<Field, number[]> {
  const weightsOf = (field: Field) => {
    const lengths = documents.map((document) => lengthOf(document[field]));
    const usual = lengths.reduce((sum, length) => sum + length, 0) / lengths.filter(Boolean).length;
    return lengths.map((length) => tuning[field] / (1 - tuning.lengthBias + (tuning.lengthBias * length) / usual));
  };
  return Object.fromEntries(fields.map((field) => [field, weightsOf(field)])) as Record<Field, number[]>;
}

function phraseTable(phrases: string[][], by: 'id' | 'form'): Postings {
  const table = new PostingsBuilder();
  for (const [at, own] of phrases.entries()) {
    for (const phrase of own) {
      const id = phraseId(wordsOf(phrase).slice(0, longestPhrase), by);
      if (!table.has(at, id)) table.add(at, id, 1);
    }
  }
  return table.finish();
}

function requestTable(agents: readonly Agent[]): Postings {
  const table = new PostingsBuilder();
  for (const [at, { manual, examples, counterExamples }] of agents.entries()) {
    const note = (text: string, sign: number) => {
      const id = phraseId(wordsOf(text));
      if (!manual && !table.has(at, id)) table.add(at, id, sign);
    };
    for (const text of examples) note(text, 1);
    for (const text of counterExamples) note(text, -1);
  }
  return table.finish();
}

// Square roots are several times quicker than a power.
const eighthRoot = (value: number): number => Math.sqrt(Math.sqrt(Math.sqrt(value)));
const damped = (count: number): number => Math.sqrt(count) * eighthRoot(count);

/** The share of an agent's text that is examples. */
function exampleShare({ name, summary, phrases, examples }: Document): number {
  return lengthOf(examples) / (lengthOf([...name, ...summary, ...phrases]) + lengthOf(examples) || 1);
}

/** The tables, and the means to work out what they would hold without one example. */
export class Build {
  readonly tables: Tables;
  readonly #documents: Document[];
  readonly #weights: Record<Field, number[]>;
  readonly #exampleShares: Float32Array;
  /** By agent: the squared length of its TF-IDF vector. */
  readonly #norms: Float64Array;

  constructor(agents: readonly Agent[]) {
    const phrases = (kind: 'triggers' | 'useWhen' | 'avoidWhen' | 'counterExamples') =>
      agents.map((agent) => (agent.manual ? [] : agent[kind]));
    this.#documents = profilesOf(agents).map(documentOf);
    this.#weights = fieldWeights(this.#documents);
    this.#exampleShares = Float32Array.from(this.#documents, exampleShare);
    this.#norms = new Float64Array(agents.length);
    this.tables = {
      ...this.#wordTables(phrases('counterExamples'), phrases('avoidWhen')),
      triggers: phraseTable(phrases('triggers'), 'form'),
      useWhen: phraseTable(phrases('useWhen'), 'form'),
      avoidWhen: phraseTable(phrases('avoidWhen'), 'id'),
      requests: requestTable(agents),
      exampleShares: this.#exampleShares,
      edits: Uint8Array.from(agents, ({ permissions }) => Number(permissions === 'edit')),
      hasTriggers: Uint8Array.from(agents, ({ triggers }) => Number(triggers.length > 0)),
      packaged: Uint8Array.from(agents, ({ origin }) => Number(origin === 'packaged')),
      thresholds: new Float32Array(agents.length),
    };
  }

  /** Visits each occurrence of a term in an agent's texts, with what it counts for. */
  eachOccurrence(agent: number, visit: (term: number, count: number, word: Word) => void): void {
    for (const field of fields) {
      const count = this.#weights[field][agent]!;
      const minorCount = field === 'examples' ? count : count * tuning.minorInProse;
      for (const text of this.#documents[agent]![field]) {
        const words = wordsOf(text);
        eachTerm(words, (term, _, at, minor) => visit(term, minor ? minorCount : count, words[at]!));
      }
    }
  }

  /** What one occurrence in an agent's examples counts for. */
  exampleCount(agent: number): number {
    return this.#weights.examples[agent]!;
  }

  /** A term's weight for an agent: BM25, which rewards having it, plus a cosine, which rewards having little else. */
  weigh(agent: number, count: number, plainRarity: number): number {
    const examples = this.#exampleShares[agent]!;
    const rarity = examples ? plainRarity ** (1 - examples * tuning.exampleRarity) : plainRarity;
    const bm25 = count / (count + tuning.saturation);
    const cosine = (rarity * damped(count)) / Math.sqrt(this.#norms[agent]!);
    const both = bm25 + tuning.cosine * cosine * (1 - examples * tuning.exampleCosine);
    return (rarity * both * (1 - examples * tuning.exampleDiscount)) / eighthRoot(count);
  }

  #wordTables(
    counterExamples: string[][],
    avoidWhen: string[][],
  ): Pick<Tables, 'words' | 'ruledOut' | 'spelling' | 'sizes' | 'distinctness'> {
    const size = this.#documents.length;
    const words = new PostingsBuilder();
    const ruledOut = new PostingsBuilder();
    const vocabulary = new Set<string>();
    for (const [agent, { avoided }] of this.#documents.entries()) {
      this.eachOccurrence(agent, (term, count, word) => {
        words.add(agent, term, count);
        if (term === word.spelling) vocabulary.add(word.text);
      });
      const ruleOut = (text: string, weight: number) => {
        for (const { id } of telling(wordsOf(text))) {
          if (!words.has(agent, id) && !ruledOut.has(agent, id)) ruledOut.add(agent, id, weight);
        }
      };
      for (const text of counterExamples[agent]!) ruleOut(text, 1);
      // A short avoidWhen acts as a whole phrase, so its words are only noted. A sentence would never match whole.
      const isPhrase = (text: string) => avoidWhen[agent]!.includes(text) && wordsOf(text).length <= 3;
      for (const text of avoided) ruleOut(text, isPhrase(text) ? 0 : tuning.ruledOut);
    }

    const sizes = new Uint32Array(size);
    const [total, own] = [new Float32Array(size), new Float32Array(size)];
    const rarities = Float32Array.from({ length: size + 1 }, (_, sharers) => rarityOf(sharers, size));
    words.reweigh((agent, count, sharers) => {
      sizes[agent]!++;
      total[agent]! += count;
      own[agent]! += count / sharers;
      this.#norms[agent]! += (rarities[sharers]! * damped(count)) ** 2;
      return count;
    });
    // A term that some agent dwells on names a subject, and so says more than one as rare that all use in passing.
    words.reweigh(
      (agent, count, sharers, largest) => this.weigh(agent, count, rarities[sharers]!) * eighthRoot(largest),
    );
    return {
      words: words.finish(),
      ruledOut: ruledOut.finish(),
      spelling: spellingOf(vocabulary),
      sizes,
      distinctness: own.map((share, agent) => share / (total[agent] || 1)),
    };
  }
}
