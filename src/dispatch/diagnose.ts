import type { Agent } from '../registry/schema.ts';
import { ladderOf, missingFor, noRunner } from './ladder.ts';
import { missingProgram, type Site } from './process/find-program.ts';

export interface Diagnosis {
  /** The first runner that is ready for any step, or failing that for some. */
  runner?: string;
  /** Why the agent can take no step at all, if that is so. */
  unavailable?: string;
  /** Why the agent's `check` could not run, if it could not. */
  check?: string;
  /** In the order in which they are tried. */
  runners: { runner: string; cost?: number; when?: string[]; missing?: string }[];
}

/** Which runner an agent would use on this machine, and what the others lack. Starts nothing. */
export function diagnose(agent: Agent, site: Site): Diagnosis {
  const runners = ladderOf(agent.run, site).map((rung) => ({
    runner: rung.source,
    cost: rung.price,
    when: rung.spec.when,
    missing: missingFor(rung, site),
  }));
  const ready = runners.filter(({ missing }) => !missing);
  const reasons = runners.map(({ runner, missing }) => ({ source: runner, reason: missing }));
  return {
    runner: (ready.find(({ when }) => !when?.length) ?? ready[0])?.runner,
    unavailable: ready.length > 0 ? undefined : noRunner(agent.name, reasons),
    check: agent.check && missingProgram(agent.check[0] ?? '', site),
    runners,
  };
}
