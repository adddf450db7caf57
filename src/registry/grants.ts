import { createHash } from 'node:crypto';
import type { Agent, Settings } from './schema.ts';

/** The fields by which an agent runs something, or may do more, or more often, than the defaults let it. */
export function grantsOf(agent: Agent): Partial<Agent> {
  const { run, check, permissions, allow, retries, idempotent, confirm } = agent;
  return {
    ...(run.length > 0 && { run }),
    ...(check && { check }),
    ...(permissions !== 'read' && { permissions }),
    ...(allow.length > 0 && { allow }),
    ...(retries > 0 && { retries }),
    ...(idempotent && { idempotent }),
    ...(confirm && { confirm }),
  };
}

/** What trust binds to. Wording, examples, order and layout are not part of it. */
export function runnableOf(agents: readonly Agent[], { arbiter }: Settings): string {
  const hash = createHash('sha256').update(JSON.stringify(arbiter ?? null));
  const lines = agents.flatMap((agent) => {
    const grants = grantsOf(agent);
    return Object.keys(grants).length > 0 ? [JSON.stringify([agent.name, grants])] : [];
  });
  for (const line of lines.sort()) hash.update(`\n${line}`);
  return hash.digest('hex');
}
