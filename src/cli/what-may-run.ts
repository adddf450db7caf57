import { grantsOf } from '../registry/grants.ts';
import type { Agent, Settings } from '../registry/schema.ts';
import { safe } from '../support/text.ts';

export interface MayRun {
  agents: ({ name: string } & Partial<Agent>)[];
  arbiter?: Settings['arbiter'];
}

/** All that trust in an agents file covers. */
export function whatMayRun(agents: readonly Agent[], { arbiter }: Settings): MayRun {
  const own = agents.filter(({ origin }) => origin === 'configured' || origin === 'packaged');
  const granted = own.map((agent) => ({ name: agent.name, ...grantsOf(agent) }));
  return { agents: granted.filter((entry) => Object.keys(entry).length > 1), arbiter };
}

/** Values are shown whole and as JSON, so that nothing in them can hide or pass for another line. */
export function describeMayRun({ agents, arbiter }: MayRun): string[] {
  const lines = agents.flatMap(({ name, ...grants }) => [
    `  ${name}`,
    ...Object.entries(grants).flatMap(([key, value]) =>
      (key === 'run' ? [value].flat() : [value]).map((one) => `    ${key}: ${JSON.stringify(one)}`),
    ),
  ]);
  if (arbiter) lines.push(`  arbiter: ${JSON.stringify(arbiter)}`);
  return [...lines.map(safe), "  Your coding CLIs may also run here, and they run this project's own hooks unasked."];
}
