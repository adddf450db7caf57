/** Request in, Decision out. */
import type { Candidate, Decision } from '../../machines/values.ts';
import type { Correction } from '../../machines/work.ts';
import { resolveName } from '../registry/names.ts';
import { checkRequest } from '../support/limits.ts';
import type { Catalog } from './catalog-types.ts';
import { candidatesOf, choose, type Means } from './planning/choose.ts';
import { type Job, joined, type Matter, rankingOf } from './planning/jobs.ts';
import { areIndependent } from './planning/order.ts';
import { fallbackOf, planSteps, stepOf } from './planning/plan.ts';
import { splitJobs } from './planning/split.ts';
import { constraintsOf, read } from './reading/read.ts';
import { type References, referencesIn } from './reading/references.ts';
import { isSmallTalk } from './reading/small-talk.ts';

export type { Arbiter } from './planning/choose.ts';

export interface DecideOptions extends Means {
  corrections?: readonly Correction[];
  /** Send the whole request to this agent. */
  agent?: string;
}

type Routing = Pick<Decision, 'outcome' | 'complexity' | 'steps' | 'candidates'>;

/** What a request states besides its task. */
export function detailsOf(request: string): References & { constraints: string[] } {
  return { constraints: constraintsOf(read(request)), ...referencesIn(request) };
}

async function asPlan(matter: Matter, jobs: Job[], means: Means): Promise<Routing | undefined> {
  const steps = await planSteps(matter, jobs, means);
  if (steps.length < 2) return undefined;
  const complexity = areIndependent(matter.reading, jobs) ? 'multi-intent' : 'multi-step';
  return { outcome: 'plan', complexity, steps, candidates: candidatesOf(rankingOf(matter, joined(jobs))) };
}

/** Small talk goes only to an agent that is there for it. */
function greets(catalog: Catalog, best: Candidate | undefined): boolean {
  const agent = best && catalog.agent(best.agent);
  if (!agent) return false;
  return (
    [agent.name, ...agent.triggers, ...agent.examples].some(isSmallTalk) ||
    /greet|small.?talk|chat\b/i.test(agent.name) ||
    /\bgreet|small talk/i.test(agent.description)
  );
}

async function asOneStep(matter: Matter, job: Job, means: Means): Promise<Routing> {
  const { catalog, reading } = matter;
  const { candidates, verdict } = await choose(matter, job, means);
  const chat = isSmallTalk(reading.request);
  const complexity = chat ? 'conversational' : 'simple';
  const onlyForbids = job.named === undefined && job.clauses.every(({ form }) => form === 'negation');
  const unfit = verdict === 'none' || onlyForbids || (chat && !greets(catalog, candidates[0]));
  const best = unfit ? fallbackOf(catalog) : candidates[0];
  if (!best) return { outcome: 'no-match', complexity, steps: [], candidates };

  const steps = [stepOf(catalog, reading.request, best)];
  const mode = catalog.settings.routingMode;
  const asks = mode === 'ask' ? job.named === undefined : mode === 'context' && !unfit && verdict === 'unsure';
  const offered = [best, ...candidates.filter(({ agent }) => agent !== best.agent)].slice(0, 10);
  return asks
    ? { outcome: 'ambiguous', complexity: verdict === 'sure' ? complexity : 'ambiguous', steps, candidates: offered }
    : { outcome: 'route', complexity, steps, candidates: offered };
}

/** Decides who takes a request. Throws only for an empty or oversized request, or an unknown `agent`. */
export async function decide(catalog: Catalog, request: string, options: DecideOptions = {}): Promise<Decision> {
  checkRequest(request);
  const reading = read(request);
  const references = referencesIn(request);
  const matter = { catalog, reading, corrections: options.corrections };
  const means = { ...options, files: [...(options.files ?? []), ...references.files] };
  const jobs =
    options.agent === undefined
      ? splitJobs(matter)
      : [{ clauses: reading.clauses, named: resolveName(catalog.names, options.agent) }];
  const plan = jobs.length > 1 ? await asPlan(matter, jobs, means) : undefined;
  const routing = plan ?? (await asOneStep(matter, joined(jobs), means));
  return { ...routing, constraints: constraintsOf(reading), ...references };
}
