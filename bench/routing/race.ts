/** Accuracy and time for each decision, beside the peers. All get the same agents and requests, one after another. */
import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { defaultModel } from '../../src/routing/meaning/download.ts';
import { modelFolder } from '../../src/routing/meaning/installed.ts';
import { fileNames } from '../../src/routing/meaning/model-files.ts';
import { packaged } from '../../src/support/paths.ts';
import { printTable } from '../support.ts';
import { agentsOf, casesOf, type SuiteAgent, sampleOf, suites } from './data.ts';
import type { Setting } from './quality.ts';
import { mean, percent } from './shares.ts';

export interface Heat extends Setting {
  agents: SuiteAgent[];
  /** For the peers: each agent's name with its description, then its examples. */
  texts: string[][];
  /** Other requests than the timed ones, so that no cache can answer those. */
  warmUp: string[];
  warmUpSeconds: number;
  requests: string[];
}

export interface Result {
  answers: (string | null)[];
  milliseconds: number;
}

type Finish = { top1: number; each: number } | 'timed out' | 'failed';

const timedRequests = 500;

const here = packaged('bench/routing');
const node = (name: string) => [process.execPath, '--import', 'tsx', 'contestant.ts', name];
const python = join(here, '.venv/bin/python');

/** Fetched beforehand, so that the download does not count against the time limit. */
function fullWeights(): string {
  const code = 'import sys, huggingface_hub as hub; print(hub.hf_hub_download(*sys.argv[1:3], revision=sys.argv[3]))';
  const { name, revision } = defaultModel;
  return execFileSync(python, ['-c', code, name, 'onnx/model.onnx', revision], { encoding: 'utf8' }).trim();
}

const contestantsOf = ({ home }: Setting) => ({
  'routeslip, no model': node('words'),
  MiniSearch: node('minisearch'),
  'MiniSearch, no stop words': node('minisearch-stop'),
  'NLP.js': node('nlpjs'),
  'routeslip, with the model': node('meaning'),
  'semantic-router, full weights': [python, 'contestant.py', fullWeights()],
  'semantic-router, 8-bit weights': [python, 'contestant.py', join(modelFolder(home), fileNames.weights)],
});
type Name = keyof ReturnType<typeof contestantsOf>;

const pairs: [Name, Name][] = [
  ['routeslip, no model', 'MiniSearch'],
  ['routeslip, no model', 'MiniSearch, no stop words'],
  ['routeslip, with the model', 'semantic-router, full weights'],
  ['routeslip, with the model', 'semantic-router, 8-bit weights'],
];

function heatOf(setting: Setting, suite: string): { heat: Heat; expected: string[] } {
  const agents = agentsOf(setting.data, suite);
  const inScope = casesOf(join(setting.data, 'routing', suite)).filter(({ expect }) => expect.length === 1);
  const timed = new Set(sampleOf(inScope, Math.min(timedRequests, setting.sample)));
  const heat = {
    ...setting,
    agents,
    texts: agents.map(({ name, description, examples = [] }) => [
      `${name.replaceAll('-', ' ')}: ${description}`,
      ...examples,
    ]),
    warmUp: inScope.filter((one) => !timed.has(one)).map(({ request }) => request),
    warmUpSeconds: 1,
    requests: [...timed].map(({ request }) => request),
  };
  return { heat, expected: [...timed].map(({ expect }) => expect[0]!) };
}

function run([program, ...args]: string[], heat: Heat, expected: string[], seconds: number): Finish {
  const { status, error, stdout, stderr } = spawnSync(program!, args, {
    cwd: here,
    input: JSON.stringify(heat),
    encoding: 'utf8',
    timeout: seconds * 1000,
  });
  if ((error as NodeJS.ErrnoException | undefined)?.code === 'ETIMEDOUT') return 'timed out';
  if (status !== 0) {
    console.error(stderr || error);
    process.exitCode = 1;
    return 'failed';
  }
  const { answers, milliseconds }: Result = JSON.parse(stdout);
  return {
    top1: mean(answers.map((answer, at) => Number(answer === expected[at]))),
    each: milliseconds / answers.length,
  };
}

const cellOf = (finish: Finish): string =>
  typeof finish === 'string' ? finish : `${percent(finish.top1)}%, ${finish.each.toPrecision(3)} ms`;

const ratioOf = (own: Finish, peer: Finish): string =>
  typeof own === 'string' || typeof peer === 'string' ? 'n/a' : (own.each / peer.each).toFixed(2);

/** `seconds` is what one router has for one suite, indexing included. */
export function printRace(setting: Setting, seconds: number): void {
  const contestants = contestantsOf(setting);
  const bySuite = suites.map((suite) => {
    const { heat, expected } = heatOf(setting, suite);
    const finishes = Object.entries(contestants).map(([name, command]) => {
      console.error(`${suite}: ${name}`);
      return [name, run(command, heat, expected, seconds)];
    });
    return Object.fromEntries(finishes) as Record<Name, Finish>;
  });
  printTable(
    ['Top-1, and mean time for each decision', ...suites],
    Object.keys(contestants).map((name) => [name, ...bySuite.map((finishes) => cellOf(finishes[name as Name]))]),
  );
  printTable(
    ["Time as a share of the peer's", ...suites],
    pairs.map(([own, peer]) => [`${own} ÷ ${peer}`, ...bySuite.map((all) => ratioOf(all[own], all[peer]))]),
  );
}
