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

export async function suggest(catalog: Catalog, prompt: string, occasion: Occasion): Promise<Suggestion | undefined> {
  const view = viewFor(occasion.host, catalog);
  // With no `cwd` and no arbiter, deciding starts no program.
  const decision = await decide(view.catalog, prompt, { corrections: occasion.corrections, wordsOnly: true });

  function entryOf(candidate: Candidate): Entry | undefined {
    const agent = view.hinted(candidate);
    return agent && occasion.isCurrent(agent) ? { agent, confidence: candidate.confidence } : undefined;
  }

  if (decision.outcome === 'plan') {
    const steps = decision.steps.map((step) => ({ task: step.task, entry: entryOf(step) }));
    return steps.some(({ entry }) => entry) ? { steps } : undefined;
  }
  if (decision.outcome === 'no-match') return undefined;
  const entries = decision.candidates.flatMap((candidate) => entryOf(candidate) ?? []).slice(0, MOST_ENTRIES);
  return entries.length > 0 ? { entries } : undefined;
}
