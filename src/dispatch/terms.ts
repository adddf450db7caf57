import type { Terms } from '../../machines/values.ts';
import type { Agent } from '../registry/schema.ts';
import { tooDeep } from './depth.ts';
import { ladderOf, noRunner, obstacleTo } from './ladder.ts';
import type { Site } from './process/find-program.ts';

const widestFirst = ['unrestricted', 'edit', 'read'] as const;

/** What approving this step would mean, as things stand. Starts nothing. */
export function termsOf(agent: Agent, task: string, site: Site): Terms {
  const ladder = ladderOf(agent.run, site);
  const reasons = ladder.map((rung) => ({ source: rung.source, reason: obstacleTo(rung, task, site) }));
  const usable = ladder.filter((_, at) => !reasons[at]?.reason);
  const [first] = usable;
  // The step may fall to any usable runner, so the user agrees to the most that any of them may do.
  const grants = (first ? usable : ladder).map(({ kind, settings }) => kind.grants(settings, agent));
  return {
    permissions: widestFirst.find((level) => grants.some(({ permissions }) => permissions === level)) ?? 'read',
    allow: grants.length === 1 && grants[0] ? grants[0].allow : [...new Set(grants.flatMap(({ allow }) => allow))],
    notice: grants[0]?.notice,
    edits: agent.permissions === 'edit',
    confirm: agent.confirm,
    idempotent: agent.idempotent,
    runner: first?.source,
    estimate: first?.price,
    unavailable: tooDeep(site.env) ?? (first ? undefined : noRunner(agent.name, reasons)),
  };
}
