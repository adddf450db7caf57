import { limits } from '../support/limits.ts';
import type { Env } from '../support/paths.ts';

/** How many dispatches lie between the user and this process. */
export const depthOf = (env: Env): number => Math.max(0, Math.trunc(Number(env.ROUTESLIP_DEPTH)) || 0);

/** Why nothing may be dispatched from here, if that is so. */
export function tooDeep(env: Env): string | undefined {
  if (depthOf(env) < limits.depth) return undefined;
  return `Agents are nested to the depth limit of ${limits.depth} ($ROUTESLIP_DEPTH), so nothing is dispatched.`;
}
