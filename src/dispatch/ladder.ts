/** An agent's runners in the order in which they are tried. Building one starts nothing. */
import type { AgentFunction, Options, RunnerSpec } from '../registry/runner-schema.ts';
import { defaultHost } from './coding/hosts.ts';
import { type Kind, kinds, unrestricted } from './kinds.ts';
import type { Site } from './process/find-program.ts';
import { mentions } from './question.ts';
import { runFunction } from './runners/function.ts';
import { missingVariables } from './variables.ts';

export interface Rung {
  /** The kind's name, which a step reports as its `source`. */
  source: keyof Options | 'function';
  kind: Kind<unknown>;
  /** What stands under the kind's key. */
  settings: unknown;
  spec: RunnerSpec | AgentFunction;
  /** Dollars a call; undefined when unknown. */
  price: number | undefined;
}

const functionKind: Kind<AgentFunction> = {
  seconds: 1800,
  grants: unrestricted,
  lacks: () => undefined,
  run: runFunction,
};

const kindNames = Object.keys(kinds) as (keyof Options)[];

export function rungOf(spec: Rung['spec'], site: Site): Rung {
  if (typeof spec === 'function') {
    return { source: 'function', kind: functionKind, settings: spec, spec, price: spec.cost ?? 0 };
  }
  const written = kindNames.find((name) => spec[name]) ?? 'cli';
  const source = written === 'cli' ? (defaultHost(site) ?? 'cli') : written;
  const price = spec.cost ?? (source === 'command' ? 0 : undefined);
  return { source, kind: kinds[source], settings: spec[written] ?? {}, spec, price };
}

const rankOf = ({ price }: Rung) => price ?? Number.MAX_VALUE;

/** Cheapest first, ties as written, unknown prices last. With no runner, the first coding CLI on PATH. */
export function ladderOf(run: readonly Rung['spec'][], site: Site): Rung[] {
  if (run.length <= 1) return [rungOf(run[0] ?? { cli: {} }, site)];
  return run.map((spec) => rungOf(spec, site)).sort((one, other) => rankOf(one) - rankOf(other));
}

/** What this machine lacks for the runner, if anything. */
export const missingFor = ({ spec, kind, settings }: Rung, site: Site): string | undefined =>
  (spec.needs && missingVariables(spec.needs, site.env)) ?? kind.lacks(settings, site);

/** Why the runner is passed over for this step, if it is. */
export function obstacleTo(rung: Rung, task: string, site: Site): string | undefined {
  const { when } = rung.spec;
  if (when?.length && !mentions(task, when)) {
    return `its \`when\` (${when.slice(0, 3).join(', ')}${when.length > 3 ? ', ...' : ''}) does not match the step`;
  }
  return rung.kind.unsuited?.(rung.settings, task) ?? missingFor(rung, site);
}

/** Says why nothing can take a step, from each runner's own reason. */
export function noRunner(agent: string, reasons: { source: string; reason?: string }[]): string {
  if (reasons.length === 1) return `${agent} is unavailable: ${reasons[0]?.reason}`;
  return [
    `No runner of ${agent} can take the step:`,
    ...reasons.map(({ source, reason }) => `- ${source}: ${reason}`),
  ].join('\n');
}
