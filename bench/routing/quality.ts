/** routeslip's own figures, on every case, without and with the model. */
import { join } from 'node:path';
import type { Decision, Router } from '../../src/index.ts';
import { type Case, type Evaluation, evaluate } from '../../src/routing/evaluate.ts';
import { printTable } from '../support.ts';
import { agentsOf, builtRouter, casesOf, linesOf, sampleOf, suites } from './data.ts';
import { mean, percent } from './shares.ts';

export interface Setting {
  data: string;
  /** A state folder with the model pulled. */
  home: string;
  /** A folder with nothing in it. */
  empty: string;
  /** The most cases to take from each file. */
  sample: number;
}

interface CorrectionCase {
  request: string;
  correctTo: string;
  similar: string[];
  unrelated: { request: string }[];
}

type Figure = [label: string, value: string];

const score = (router: Router, cases: Case[]): Promise<Evaluation> =>
  evaluate(cases, (request) => router.route(request));
const chainOf = ({ steps }: Decision): string => steps.map(({ agent }) => agent).join();

async function planFigures(suite: string, router: Router, cases: Case[]): Promise<Figure[]> {
  const chains = await score(
    router,
    cases.filter(({ expect }) => expect.length > 1),
  );
  const singles = await score(
    router,
    cases.filter(({ expect }) => expect.length === 1),
  );
  const split = singles.misses.filter(({ outcome }) => outcome === 'plan').length;
  return [
    [`${suite}: exact plans`, percent(chains.accuracy)],
    [`${suite}: single requests split`, percent(split / singles.cases)],
  ];
}

async function correctionFigures(router: Router, cases: CorrectionCase[]): Promise<Figure[]> {
  const [same, similar, unrelated]: [number[], number[], number[]] = [[], [], []];
  for (const one of cases) {
    const from = (await router.route(one.request)).steps[0]?.agent;
    const corrections = [{ id: 1, request: one.request, agent: one.correctTo, from }];
    const after = async (request: string) => chainOf(await router.route(request, { corrections }));
    same.push(Number((await after(one.request)) === one.correctTo));
    for (const request of one.similar) similar.push(Number((await after(request)) === one.correctTo));
    for (const { request } of one.unrelated) {
      unrelated.push(Number((await after(request)) === chainOf(await router.route(request))));
    }
  }
  return [
    ['After a correction: the same request follows', percent(mean(same))],
    ['After a correction: similar ones follow', percent(mean(similar))],
    ['After a correction: unrelated ones stay', percent(mean(unrelated))],
  ];
}

async function measure({ data, empty, sample }: Setting, state: string) {
  const routerFor = (suite: string) => builtRouter(state, empty, agentsOf(data, suite));
  const casesIn = (...path: string[]) => sampleOf(casesOf(join(data, ...path)), sample);
  const bySuite: Evaluation[] = [];
  for (const suite of suites) bySuite.push(await score(await routerFor(suite), casesIn('routing', suite)));

  const tenAgents = await builtRouter(state, empty);
  const everyday = await score(tenAgents, casesIn('ten-agents'));
  const figures: Figure[] = [
    ['ten-agents: the whole decision right', percent(everyday.accuracy)],
    ['ten-agents: unasked dispatches right', percent(everyday.precision)],
    ['ten-agents: dispatched unasked', percent(everyday.coverage)],
  ];
  for (const suite of ['compound-clinc', 'compound-skills']) {
    figures.push(...(await planFigures(suite, await routerFor(suite), casesIn('routing', suite))));
  }
  figures.push(...(await correctionFigures(tenAgents, linesOf(join(data, 'ten-agents', 'corrections.jsonl')))));
  return { bySuite, figures };
}

export async function printQuality(setting: Setting): Promise<void> {
  const words = await measure(setting, setting.empty);
  const model = await measure(setting, setting.home);
  const titles = { top1: 'Top-1', precision: 'Unasked dispatches right', coverage: 'Dispatched unasked' };
  const rows = Object.entries(titles).flatMap(([key, title]) =>
    Object.entries({ 'no model': words, 'with the model': model }).map(([mode, { bySuite }]) => {
      const shares = bySuite.map((scores) => scores[key as keyof typeof titles] ?? Number.NaN);
      return [`${title}, ${mode}`, ...[...shares, mean(shares)].map(percent)];
    }),
  );
  printTable(['%', ...suites, 'Mean'], rows);
  printTable(
    ['%', 'No model', 'With the model'],
    words.figures.map((figure, at) => [...figure, model.figures[at]![1]]),
  );
}
