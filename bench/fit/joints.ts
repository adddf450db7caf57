/**
 * Fits the weights that decide where a request splits: `npx tsx bench/fit/joints.ts DATA_FOLDER`.
 * Single requests show where not to split, and the same requests joined at random show where to.
 */
import { writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { registryOf } from '../../src/registry/load.ts';
import type { AgentInput } from '../../src/registry/schema.ts';
import { catalogOf } from '../../src/routing/catalog.ts';
import {
  agentsAt,
  asks,
  breadthOf,
  type Evidence,
  grammarAt,
  type Traits,
  traitsOf,
  weigh,
} from '../../src/routing/planning/joints.ts';
import { agentRuling, plainRuling } from '../../src/routing/planning/rulings.ts';
import { splitJobs } from '../../src/routing/planning/split.ts';
import { refersBack } from '../../src/routing/reading/grammar.ts';
import { isWork, read } from '../../src/routing/reading/read.ts';
import { readText } from '../../src/support/files.ts';
import { packaged } from '../../src/support/paths.ts';
import { fitLogistic } from './logistic.ts';

interface Case {
  request: string;
  expect: string[];
}

interface Lesson {
  request: string;
  /** A position inside each joint that should split. */
  cuts: number[];
}

interface Sample {
  evidence: Evidence;
  traits: Traits;
  apart: boolean;
  weight: number;
}

const connectives = [
  ' and ',
  ' and ',
  ', and ',
  '. ',
  '. ',
  '. Also ',
  ' and also ',
  '; ',
  ', then ',
  ' and then ',
  ', but first ',
];

const ridge = 1e-4;

let seed = 1;
function pick<T>(items: readonly T[]): T {
  seed = (seed * 48271) % 2147483647;
  return items[seed % items.length] as T;
}

function compound(singles: Case[], sequels: Case[]): Lesson {
  const parts = [pick(singles), ...Array.from({ length: pick([1, 1, 2]) }, () => pick(pick([singles, sequels])))];
  if (new Set(parts.map(({ expect }) => expect[0])).size < parts.length) return compound(singles, sequels);
  const cuts: number[] = [];
  const request = parts
    .map((part) => part.request.replace(/[.?!\s]+$/, ''))
    .reduce((text, part) => {
      cuts.push(text.length);
      return text + pick(sequels === singles ? connectives : [...connectives, ', ', ', ', ', ']) + part;
    });
  return { request, cuts };
}

/** A chain as someone wrote it teaches only when each of its clauses is a step. */
function lessonsOf({ request, expect }: Case): Lesson[] {
  if (expect.length < 2) return [{ request, cuts: [] }];
  const work = read(request).clauses.filter(isWork);
  return work.length === expect.length ? [{ request, cuts: work.slice(1).map(({ start }) => start) }] : [];
}

/** The last step of a chain, which leans on the one before it as no single request does. */
function sequelsOf(chain: Case): Case[] {
  const start = lessonsOf(chain)[0]?.cuts.at(-1);
  const request = chain.request.slice(start);
  return start === undefined || !refersBack(request) ? [] : [{ request, expect: chain.expect.slice(-1) }];
}

/** `caution` is how much worse it is to split a single request than to leave a compound one whole. */
async function samplesOf(agents: AgentInput[], cases: Case[], weight: number, caution: number): Promise<Sample[]> {
  const catalog = await catalogOf(registryOf(agents), tmpdir());
  const breadth = breadthOf(catalog);
  // Nobody joins a bare remark to an order, except among the many intents of a voice assistant.
  const joinable = (request: string) =>
    !request.includes('\n') && (breadth > 0 || asks({ clauses: read(request).clauses.slice(0, 1) }));
  const singles = cases.filter(({ expect, request }) => expect.length === 1 && joinable(request));
  const sequels = cases.flatMap(sequelsOf);
  const joinedUp = Array.from({ length: singles.length / 2 }, () =>
    compound(singles, sequels.length > 0 ? sequels : singles),
  );
  const samples: Sample[] = [];
  for (const { request, cuts } of [...cases.flatMap(lessonsOf), ...joinedUp]) {
    splitJobs({ catalog, reading: read(request, catalog) }, (matter, left, right) => {
      const [from, to] = [left.clauses.at(-1)?.end ?? 0, right.clauses[0]?.start ?? 0];
      const apart = cuts.some((cut) => from <= cut && cut <= to);
      const ruled = plainRuling(matter, left, right) ?? agentRuling(matter, left, right);
      if (ruled !== undefined) return apart ? 1 : Math.min(ruled, 0);
      const evidence = { ...grammarAt(matter, left, right), ...agentsAt(matter, left, right) };
      const traits = traitsOf(matter, left, right);
      samples.push({ evidence, traits, apart, weight: weight * (cuts.length === 0 ? caution : 0.9) });
      return apart ? 1 : Math.min(weigh(evidence, traits), 0);
    });
  }
  return samples;
}

/** Each piece of evidence is fitted once for every trait of a registry. */
function fit(samples: Sample[]): [string, number[]][] {
  const names = [...new Set(samples.flatMap(({ evidence }) => Object.keys(evidence)))].sort();
  const rows = samples.map(({ evidence, traits, apart, weight }) => ({
    values: names.flatMap((name) => traits.map((trait) => trait * (evidence[name] ?? 0))),
    outcome: apart,
    weight,
  }));
  const fitted = fitLogistic(
    rows,
    ridge,
    rows[0]!.values.map(() => 0),
  );
  const { length } = samples[0]!.traits;
  return names.map((name, at) => [name, fitted.slice(at * length, (at + 1) * length)]);
}

const data = process.argv[2];
if (!data) throw new Error('Give the data folder.');
const casesIn = (file: string): Case[] =>
  readText(file)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const agentsIn = (suite: string): AgentInput[] => JSON.parse(readText(join(data, 'routing', suite, 'agents.json')));

const { agents: ten } = load(readText(packaged('agents.yaml'))) as { agents: AgentInput[] };
const everyday = casesIn(packaged('test/routing/planning/fixtures/everyday.jsonl'));
const installed = agentsIn('skills').filter((_, index) => index % 6 === 0);
const samples = [await samplesOf(ten, everyday, 3, 1.5), await samplesOf([...ten, ...installed], everyday, 0.5, 1.5)];
for (const suite of ['clinc150', 'banking77', 'metatool', 'skills']) {
  const cases = casesIn(join(data, 'routing', suite, 'dev.jsonl'));
  samples.push(await samplesOf(agentsIn(suite), cases, 1, suite === 'banking77' ? 2.5 : 1));
}

const lines = fit(samples.flat()).map(
  ([name, parts]) =>
    `  ${name.includes(' ') ? `'${name}'` : name}: [${parts.map((part) => Number(part.toFixed(2))).join(', ')}],`,
);
writeFileSync(
  packaged('src/routing/planning/joint-weights.ts'),
  `/**
 * What each piece of evidence adds to the log-odds that a joint separates two jobs: among few agents, how that changes
 * among many, and how it changes again when those have examples. Written by bench/fit/joints.ts.
 */
export const weights: Record<string, [number, number, number]> = {
${lines.join('\n')}
};
`,
);
