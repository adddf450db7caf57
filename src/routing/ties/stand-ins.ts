/**
 * An agent of an agents file scores with its triggers and examples, which installed agents lack. So its lead over one
 * that does the same job says nothing of which fits better, and the two count as tied.
 */
import type { Agent } from '../../registry/schema.ts';
import type { Catalog } from '../catalog-types.ts';
import type { Ranked } from '../scorer.ts';
import { meritIn, shareIn, tellingWords, titleOf } from './traits.ts';

/** The least share of an installed agent's description that is about the job, and of the job that it must cover. */
const ON_TOPIC = 0.7;
const COVERS = 1 / 3;

/** The leader and its stand-ins, each as sure as the leader is; or none. */
export function standIns(catalog: Catalog, [leader, ...others]: Ranked[]): Ranked[] {
  const first = leader && catalog.agent(leader.agent);
  const { priorityOrder } = catalog.settings;
  const mayYield = first?.origin === 'packaged' || (first?.origin === 'configured' && priorityOrder.length > 0);
  if (!leader || !first || !mayYield) return [];

  const rivals = others.filter(({ agent: name }) => {
    const rival = catalog.agent(name)!;
    if (!rival.hosts) return false;
    // Unless the user asks for it, an agent yields only if it is packaged, and not to one that may do less.
    const isFree = first.origin === 'packaged' && (first.permissions === 'read' || rival.permissions === 'edit');
    return (isFree || meritIn(priorityOrder, rival) > 0) && doesJobOf(first, rival);
  });
  return rivals.length > 0 ? [leader, ...rivals.map(({ agent }) => ({ ...leader, agent }))] : [];
}

function doesJobOf(leader: Agent, rival: Agent): boolean {
  if (titleOf(leader) === titleOf(rival)) return true;
  const topic = tellingWords(
    [leader.description, ...leader.triggers, ...leader.useWhen, ...leader.examples].join('. '),
  );
  const own = tellingWords(rival.description);
  return shareIn(own, topic) >= ON_TOPIC && shareIn(tellingWords(leader.description), own) >= COVERS;
}
