import type { Terms } from '../../machines/values.ts';
import type { Agent } from '../registry/schema.ts';
import { tooDeep } from './depth.ts';
import { missingProgram, type Site } from './process/find-program.ts';

/** What approving this step would mean, as things stand. Starts nothing. */
export function termsOf(agent: Agent, _task: string, site: Site): Terms {
  const [spec] = agent.run;
  const { allow, confirm, idempotent } = agent;
  const terms = { allow, confirm, idempotent, edits: agent.permissions === 'edit' };
  if (!spec) return { ...terms, permissions: agent.permissions, unavailable: `${agent.name} has no \`run\`.` };
  const inProcess = typeof spec === 'function';
  const unavailable = tooDeep(site.env) ?? (inProcess ? undefined : missingProgram(spec.command?.[0] ?? '', site));
  const runner = inProcess ? 'function' : 'command';
  return { ...terms, permissions: 'unrestricted', runner, estimate: spec.cost ?? 0, unavailable };
}
