import { depthOf } from '../../dispatch/depth.ts';
import { termsOf } from '../../dispatch/terms.ts';
import { locate } from '../../registry/place.ts';
import { isTrusted } from '../../registry/trust.ts';
import { openCatalog } from '../../routing/catalog.ts';
import { isFollowUp, readCorrection } from '../../routing/utterance.ts';
import { routeIn } from '../../runs/router.ts';
import type { Context } from './api.ts';

/** Whether a request can be taken from Pi unasked: its agents are certain, can run, and can get any approval they need. */
export async function isSure(request: string, { cwd, hasUI }: Context): Promise<boolean> {
  const place = locate({ cwd });
  if (depthOf(place.env) > 0) return false;
  const catalog = await openCatalog(place);
  if (catalog.settings.routingMode === 'ask' || !isTrusted(place, catalog.runnable)) return false;
  // These speak of the conversation. Pi's model has it, and has correct_route.
  if (readCorrection(request, catalog) || isFollowUp(request, catalog)) return false;
  // A best guess or a fallback is not sure, whatever the settings let other faces do with one.
  const settings = { ...catalog.settings, routingMode: 'context', fallback: undefined } as const;
  const { outcome, complexity, steps } = await routeIn(place, { ...catalog, settings }, request, { arbiter: false });
  if (complexity === 'conversational' || !(outcome === 'route' || (outcome === 'plan' && hasUI))) return false;
  return steps.every(({ agent: name, task, alternatives }) => {
    const agent = catalog.agent(name);
    if (!agent || alternatives) return false;
    const { unavailable, confirm } = termsOf(agent, task, place);
    return !unavailable && (hasUI || !confirm);
  });
}
