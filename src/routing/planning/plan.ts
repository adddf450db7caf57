/** Turns the jobs of a compound request into steps. */
import type { Candidate, RoutedStep } from '../../../machines/values.ts';
import { checkPlanLength } from '../../support/limits.ts';
import type { Catalog } from '../catalog-types.ts';
import { isAnd } from '../reading/clauses.ts';
import { type Reading, wordsOf } from '../reading/read.ts';
import { type Choice, settled, shortlistOf } from './choice.ts';
import { choose, type Means } from './choose.ts';
import { isLoneVerb, type Job, type Matter, textOf } from './jobs.ts';
import { inOrder } from './order.ts';

export function stepOf(catalog: Catalog, task: string, { agent, confidence, reason = '' }: Candidate): RoutedStep {
  return { task, agent, intent: catalog.agent(agent)?.intent ?? agent, reason, confidence };
}

export function fallbackOf({ settings, names }: Catalog): Candidate | undefined {
  const agent = settings.fallback;
  if (agent === undefined || !names.includes(agent)) return undefined;
  return { agent, confidence: 0, reason: 'No agent fits, so this goes to the fallback.' };
}

/** A plan is shown before it runs, so a step needs only a clear lead to count as sure. */
const leadsClearly = ([best, next]: Candidate[]): boolean =>
  best !== undefined && best.confidence >= Math.max(0.55, 3 * (next?.confidence ?? 0));

function planStep(catalog: Catalog, task: string, choice: Choice, standIn: Candidate): RoutedStep {
  const fallback = choice.verdict === 'none' ? fallbackOf(catalog) : undefined;
  if (fallback) return stepOf(catalog, task, fallback);
  const [best = standIn] = choice.candidates;
  const step = stepOf(catalog, task, best);
  const taken = choice.verdict === 'unsure' && catalog.settings.routingMode === 'auto';
  if (choice.verdict === 'sure' || taken || leadsClearly(choice.candidates)) return step;
  return { ...step, alternatives: best === standIn ? [standIn] : shortlistOf(choice) };
}

/**
 * The user wrote these as separate jobs. So a job that is torn between two agents, one of which surely has the job
 * beside it, goes to the other: "write the parser and document it".
 */
function yielding(choice: Choice, index: number, choices: readonly Choice[]): Choice {
  const neighbours = [choices[index - 1], choices[index + 1]].filter((other) => other?.verdict === 'sure');
  const taken = neighbours.map((other) => other!.candidates[0]!.agent);
  const [best] = choice.candidates;
  if (!best || choice.verdict === 'sure') return choice;
  const rivals = choice.candidates.filter(({ confidence }) => confidence >= best.confidence / 3);
  const free = rivals.filter(({ agent }) => !taken.includes(agent));
  return free.length === 1 && rivals.length > 1 ? settled(free[0]!, choice.candidates) : choice;
}

/** Neighbouring steps for one agent become one. */
function merged(steps: readonly RoutedStep[]): RoutedStep[] {
  const result: RoutedStep[] = [];
  for (const step of steps) {
    const last = result.at(-1);
    if (last?.agent !== step.agent || last.alternatives || step.alternatives) result.push(step);
    else last.task += `, then ${step.task}`;
  }
  return result;
}

/** A job's own words. A lone verb or name borrows the object that it shares: "review and merge the fix". */
function taskOf(reading: Reading, job: Job, jobs: readonly Job[]): string {
  const task = textOf(reading, job);
  if (!isLoneVerb(job) && !job.onlyNames) return task;
  const owner = jobs.slice(jobs.indexOf(job)).find((later) => !isLoneVerb(later) && !later.onlyNames)?.clauses[0];
  const object = owner && isAnd(owner.joint) ? /^\S+( .+)/s.exec(wordsOf(reading, owner))?.[1] : undefined;
  return task + (object ?? '');
}

/** The steps in running order; none when no job fits any agent. */
export async function planSteps(matter: Matter, jobs: readonly Job[], means: Means): Promise<RoutedStep[]> {
  checkPlanLength(jobs.length);
  const ordered = inOrder(jobs);
  const choices: Choice[] = [];
  for (const job of ordered) choices.push(await choose(matter, job, means));
  const fitting = choices.find(({ verdict }) => verdict !== 'none');
  if (!fitting) return [];
  const standIn = { agent: fitting.candidates[0]!.agent, confidence: 0, reason: 'No agent fits this step.' };
  const tasks = ordered.map((job) => taskOf(matter.reading, job, jobs));
  return merged(choices.map(yielding).map((choice, index) => planStep(matter.catalog, tasks[index]!, choice, standIn)));
}
