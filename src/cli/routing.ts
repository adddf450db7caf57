/** `routeslip route`. It stays clear of the coordinator, which would more than double its start-up time. */
import type { Decision } from '../../machines/values.ts';
import { openCatalog } from '../routing/catalog.ts';
import { queryOf } from '../routing/planning/jobs.ts';
import { read } from '../routing/reading/read.ts';
import { correctionsOf } from '../runs/current-session.ts';
import { routeIn } from '../runs/router.ts';
import { messageOf, RouteslipError } from '../support/errors.ts';
import { checkRequest, limits } from '../support/limits.ts';
import { oneLine } from '../support/text.ts';
import { exitCodes } from './exit.ts';
import { stdinLines, taskOf, textOf } from './input.ts';
import { type CommonOptions, placeOf } from './options.ts';
import { failureOf, note, report, stdout } from './output.ts';
import { style } from './style.ts';
import { decisionLines, type Explanation, explanationLines } from './views/decision.ts';

export interface RouteOptions extends CommonOptions {
  file?: string[];
  explain?: boolean;
  jsonl?: boolean;
}

const CANDIDATES_EXPLAINED = 5;
/** JSON may spell one byte of a request with six characters. */
const LONGEST_LINE = limits.requestBytes * 7;

async function openRouter(options: RouteOptions) {
  const place = placeOf(options);
  const catalog = await openCatalog(place);

  async function explain(task: string): Promise<Explanation> {
    const matter = { catalog, reading: read(task, catalog), corrections: correctionsOf(place, options.session) };
    const ranking = await catalog.ranker.rank(queryOf(matter, { clauses: matter.reading.clauses }));
    const candidates = ranking.ranked
      .slice(0, CANDIDATES_EXPLAINED)
      .map(({ agent, score, confidence }) => ({ agent, score, confidence, scorers: ranking.contributions(agent) }));
    return { task, candidates };
  }

  async function route(request: string): Promise<Decision & { explanation?: Explanation[] }> {
    const { session, file: files, trust: trusted } = options;
    const decision = await routeIn(place, catalog, request, { session, files, trusted });
    if (!options.explain) return decision;
    const tasks = decision.outcome === 'plan' ? decision.steps.map((step) => step.task) : [request];
    return { ...decision, explanation: await Promise.all(tasks.map(explain)) };
  }

  return { catalog, route };
}

export async function routeOne(words: string[], options: RouteOptions): Promise<void> {
  const request = await taskOf(words);
  const { catalog, route } = await openRouter(options);
  const decision = await route(request);
  const look = { style, reasons: catalog.settings.showReasoning || Boolean(options.explain) };
  report(options, decision, () => [
    ...decisionLines(decision, catalog, look),
    ...(decision.explanation ?? []).flatMap((each) => explanationLines(each, look)),
  ]);
}

/** Answers each line that is not blank with one line. A bad one gets an error in its place, and the exit code is 2. */
export async function routeLines(words: string[], options: RouteOptions): Promise<void> {
  if (words.some((word) => word !== '-')) throw new RouteslipError('usage', '--jsonl reads stdin and takes no task.');
  const { route } = await openRouter(options);
  let number = 0;
  for await (const line of stdinLines(LONGEST_LINE)) {
    number++;
    let answer: object;
    try {
      if (!line) throw new RouteslipError('limit', 'The line is too long: a request may be up to 4 MiB.');
      const text = textOf(line);
      if (text.trim() === '') continue;
      answer = await route(requestIn(text));
    } catch (error) {
      answer = { ...failureOf(error), line: number };
      note(`line ${number}: ${oneLine(messageOf(error))}`);
      process.exitCode = exitCodes.usage;
    }
    const readerLeft = await new Promise((done) => stdout().write(`${JSON.stringify(answer)}\n`, done));
    if (readerLeft) return;
  }
}

function requestIn(line: string): string {
  const expected = 'Expected {"request": "..."}';
  let request: unknown;
  try {
    request = JSON.parse(line)?.request;
  } catch (cause) {
    throw new RouteslipError('usage', `${expected}, but the line is not JSON: ${messageOf(cause)}`, { cause });
  }
  if (typeof request !== 'string') throw new RouteslipError('usage', `${expected}, but it has no such text.`);
  checkRequest(request);
  return request;
}
