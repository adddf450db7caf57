/**
 * Fits the weights that decide where a request splits: `tsx scripts/fit-joints.ts DATA`.
 * DATA holds a folder for each registry, with agents.json and single requests in dev.jsonl. Single requests show where
 * not to split, and the same requests joined at random show where to.
 */
import { readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'yaml';
import { registryOf } from '../src/registry/load.ts';
import type { AgentInput } from '../src/registry/schema.ts';
import { catalogOf } from '../src/routing/catalog.ts';
import { weights } from '../src/routing/planning/joint-weights.ts';
import { agentsAt, asks, breadthOf, type Evidence, grammarAt, weigh } from '../src/routing/planning/joints.ts';
import { agentRuling, plainRuling } from '../src/routing/planning/rulings.ts';
import { splitJobs } from '../src/routing/planning/split.ts';
import { refersBack } from '../src/routing/reading/grammar.ts';
import { isWork, read } from '../src/routing/reading/read.ts';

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
  breadth: number;
  apart: boolean;
  weight: number;
}

const connectives = [' and ', ' and ', ', and ', '. ', '. ', '. Also ', ' and also ', '; ', ', then ', ' and then ', ', but first '];

const rounds = 400;
const pull = [1.5, 3] as const;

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
  const joinable = (request: string) => !request.includes('\n') && (breadth > 0 || asks({ clauses: read(request).clauses.slice(0, 1) }));
  const singles = cases.filter(({ expect, request }) => expect.length === 1 && joinable(request));
  const sequels = cases.flatMap(sequelsOf);
  const joinedUp = Array.from({ length: singles.length / 4 }, () => compound(singles, sequels.length > 0 ? sequels : singles));
  const samples: Sample[] = [];
  for (const { request, cuts } of [...cases.flatMap(lessonsOf), ...joinedUp]) {
    splitJobs({ catalog, reading: read(request) }, (matter, left, right) => {
      const [from, to] = [left.clauses.at(-1)?.end ?? 0, right.clauses[0]?.start ?? 0];
      const apart = cuts.some((cut) => from <= cut && cut <= to);
      const ruled = plainRuling(matter, left, right) ?? agentRuling(matter, left, right);
      if (ruled !== undefined) return apart ? 1 : Math.min(ruled, 0);
      const evidence = { ...grammarAt(matter, left, right), ...agentsAt(matter, left, right) };
      samples.push({ evidence, breadth, apart, weight: weight * (cuts.length === 0 ? caution : 1) });
      return apart ? 1 : Math.min(weigh(evidence, breadth), 0);
    });
  }
  return samples;
}

/** Logistic regression by scaled gradient descent, with a pull towards zero. */
function fit(samples: Sample[]): void {
  const names = [...new Set(samples.flatMap(({ evidence }) => Object.keys(evidence)))];
  const zeros = () => Object.fromEntries(names.map((name): [string, [number, number]] => [name, [0, 0]]));
  for (const name of Object.keys(weights)) delete weights[name];
  Object.assign(weights, zeros());
  const squares = zeros();
  for (let round = 0; round < rounds; round++) {
    const slopes = zeros();
    for (const { evidence, breadth, apart, weight } of samples) {
      const error = weight * (1 / (1 + Math.exp(-weigh(evidence, breadth))) - Number(apart));
      for (const name in evidence) {
        slopes[name]![0] += error * evidence[name]!;
        slopes[name]![1] += error * evidence[name]! * breadth;
      }
    }
    for (const name of names) {
      for (const part of [0, 1] as const) {
        const slope = slopes[name]![part] + pull[part] * weights[name]![part];
        squares[name]![part] = 0.95 * squares[name]![part] + slope ** 2;
        weights[name]![part] -= (0.5 * (1 - round / rounds) * slope) / Math.sqrt(squares[name]![part] + 1e-9);
      }
    }
  }
}

const data = process.argv[2];
if (!data) throw new Error('Give the data folder.');
const casesIn = (file: string): Case[] =>
  readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const agentsIn = (suite: string): AgentInput[] => JSON.parse(readFileSync(join(data, suite, 'agents.json'), 'utf8'));

const packaged: AgentInput[] = parse(readFileSync('agents.yaml', 'utf8')).agents;
const everyday = casesIn('test/routing/planning/fixtures/everyday.jsonl');
const installed = agentsIn('skills').filter((_, index) => index % 6 === 0);
const samples = [await samplesOf(packaged, everyday, 3, 1.5), await samplesOf([...packaged, ...installed], everyday, 0.5, 1.5)];
for (const suite of ['clinc150', 'banking77', 'metatool', 'skills']) {
  const weight = suite === 'metatool' ? 0.5 : 1;
  samples.push(await samplesOf(agentsIn(suite), casesIn(join(data, suite, 'dev.jsonl')), weight, suite === 'banking77' ? 1.5 : 0.7));
}
fit(samples.flat());

const rows = Object.entries(weights).map(([name, value]) => `  ${name.includes(' ') ? `'${name}'` : name}: [${value.map((part) => Number(part.toFixed(2))).join(', ')}],`);
writeFileSync(
  'src/routing/planning/joint-weights.ts',
  `/**
 * What each piece of evidence adds to the log-odds that a joint separates two jobs: among few agents, and how that
 * changes among many. Written by scripts/fit-joints.ts.
 */
export const weights: Record<string, [number, number]> = {
${rows.sort().join('\n')}
};
`,
);
