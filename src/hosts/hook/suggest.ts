/** Which entries to hint for a prompt. */
import type { Candidate } from '../../../machines/values.ts';
import type { Correction } from '../../../machines/work.ts';
import type { Agent, Host } from '../../registry/schema.ts';
import type { Catalog } from '../../routing/catalog-types.ts';
import { decide } from '../../routing/decide.ts';
import { viewFor } from './host-view.ts';

export interface Entry {
  agent: Agent;
  confidence: number;
}

/** A step with no entry is one that the host does by itself. */
export type Suggestion = { entries: Entry[] } | { steps: { task: string; entry?: Entry }[] };

export interface Occasion {
  host: Host;
  corrections: Correction[];
  /** False for an agent whose definition has changed since the catalog was built. */
  isCurrent(agent: Agent): boolean;
}

const MOST_ENTRIES = 3;
/** For agents that have no threshold of their own: the least chance of a whole hint, and of a runner-up in it. */
const least = { together: 0.4, runnerUp: 0.05 };

const isCalibrated = ({ agent }: Entry): boolean => agent.examples.length > 0 && agent.counterExamples.length > 0;

const isWorthSaying = (entries: Entry[]): boolean =>
  entries.some(isCalibrated) || entries.reduce((sum, { confidence }) => sum + confidence, 0) >= least.together;

export async function suggest(catalog: Catalog, prompt: string, occasion: Occasion): Promise<Suggestion | undefined> {
  const view = viewFor(occasion.host, catalog);
  // With no `cwd` and no arbiter, deciding starts no program.
  const decision = await decide(view.catalog, prompt, { corrections: occasion.corrections, wordsOnly: true });

  function entryOf(candidate: Candidate, isRunnerUp = false): Entry | undefined {
    const { confidence } = candidate;
    const agent = view.invocable(candidate.agent);
    if (!agent || !occasion.isCurrent(agent)) return undefined;
    const entry = { agent, confidence };
    const ridesAlong = isRunnerUp && !isCalibrated(entry) && confidence >= least.runnerUp;
    return ridesAlong || view.clears(candidate) ? entry : undefined;
  }

  if (decision.outcome === 'no-match') return undefined;
  if (decision.outcome === 'plan') {
    const steps = decision.steps.map((step) => ({ task: step.task, entry: entryOf(step) }));
    return steps.some(({ entry }) => entry && isWorthSaying([entry])) ? { steps } : undefined;
  }
  if (!isWorthSaying(decision.candidates.flatMap((candidate) => entryOf(candidate) ?? []))) return undefined;
  return { entries: decision.candidates.flatMap((candidate) => entryOf(candidate, true) ?? []).slice(0, MOST_ENTRIES) };
}
