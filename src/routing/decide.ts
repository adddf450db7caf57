/** Request in, Decision out. */
import type { Decision } from '../../machines/values.ts';
import type { Correction } from '../../machines/work.ts';
import { resolveName } from '../registry/names.ts';
import { checkRequest } from '../support/limits.ts';
import type { Catalog } from './catalog-types.ts';
import { type Choice, candidatesOf, settled } from './planning/choice.ts';
import { choose, type Means, rank } from './planning/choose.ts';
import { type Job, joined, type Matter, queryOf } from './planning/jobs.ts';
import { areIndependent } from './planning/order.ts';
import { fallbackOf, planSteps, stepOf } from './planning/plan.ts';
import { splitJobs } from './planning/split.ts';
import { constraintsOf, read } from './reading/read.ts';
import { type References, referencesIn } from './reading/references.ts';
import { isBareAnswer, isSmallTalk, makesSmallTalk, takesAnswers } from './reading/small-talk.ts';

export type { Arbiter } from './planning/choose.ts';

export interface DecideOptions extends Means {
  corrections?: readonly Correction[];
  /** Send the whole request to this agent. */
  agent?: string;
}

type Routing = Pick<Decision, 'outcome' | 'complexity' | 'steps' | 'candidates'>;

/** What a request states besides its task. */
export function detailsOf(request: string): References & { constraints: string[] } {
  const reading = read(request);
  return { constraints: constraintsOf(reading), ...referencesIn(reading.request) };
}

async function asPlan(matter: Matter, jobs: Job[], means: Means): Promise<Routing | undefined> {
  const steps = await planSteps(matter, jobs, means);
  if (steps.length < 2) return undefined;
  const complexity = areIndependent(matter.reading, jobs) ? 'multi-intent' : 'multi-step';
  const whole = await rank(matter, queryOf(matter, joined(jobs)), means);
  return { outcome: 'plan', complexity, steps, candidates: candidatesOf(whole) };
}

/** Whether a job asks for nothing that its best agent could do: small talk, or only "don't deploy". */
function isIdle({ catalog, reading }: Matter, job: Job, { candidates: [best] }: Choice, chat: boolean): boolean {
  if (job.named !== undefined || job.taught) return false;
  if (chat) return !best || !makesSmallTalk(catalog.agent(best.agent));
  return reading.clauses.every(({ form }) => form === 'negation');
}

async function asOneStep(matter: Matter, job: Job, request: string, means: Means): Promise<Routing> {
  const { catalog } = matter;
  const choice = await choose(matter, job, means);
  const said = matter.reading.request;
  const chat =
    isSmallTalk(said) || (isBareAnswer(said) && !takesAnswers(catalog.agent(choice.candidates[0]?.agent ?? '')));
  const complexity = chat ? 'conversational' : 'simple';
  const unfit = choice.verdict === 'none' || isIdle(matter, job, choice, chat);
  const best = unfit ? fallbackOf(catalog) : choice.candidates[0];
  if (!best) return { outcome: 'no-match', complexity, steps: [], candidates: choice.candidates };

  const steps = [stepOf(catalog, request, best)];
  const { candidates } = unfit ? settled(best, choice.candidates) : choice;
  const mode = catalog.settings.routingMode;
  const unsure = !unfit && choice.verdict === 'unsure';
  const asks = mode === 'ask' ? job.named === undefined : mode === 'context' && unsure;
  if (!asks) return { outcome: 'route', complexity, steps, candidates };
  return { outcome: 'ambiguous', complexity: unsure ? 'ambiguous' : complexity, steps, candidates };
}

function jobsOf(matter: Matter, agent: string | undefined): Job[] {
  const { catalog, reading, corrections = [] } = matter;
  if (agent !== undefined) return [{ clauses: reading.clauses, named: resolveName(catalog.names, agent) }];
  const jobs = splitJobs(matter);
  // A request that was corrected as a whole is one job from then on.
  const taught = corrections.some(
    ({ request }) => request.trim().toLowerCase() === reading.request.trim().toLowerCase(),
  );
  return taught ? [{ ...joined(jobs), taught }] : jobs;
}

/** Decides who takes a request. Throws only for an empty or oversized request, or an unknown `agent`. */
export async function decide(catalog: Catalog, request: string, options: DecideOptions = {}): Promise<Decision> {
  checkRequest(request);
  const reading = read(request, catalog);
  const references = referencesIn(reading.request);
  const matter = { catalog, reading, corrections: options.corrections };
  const means = { ...options, files: [...(options.files ?? []), ...references.files] };
  const jobs = jobsOf(matter, options.agent);
  const plan = jobs.length > 1 ? await asPlan(matter, jobs, means) : undefined;
  const routing = plan ?? (await asOneStep(matter, joined(jobs), request, means));
  return { ...routing, constraints: constraintsOf(reading), ...references };
}
