import type { Decision } from '../machines/values.ts';
import type { Correction } from '../machines/work.ts';
import type { Coordinator, CoordinatorOptions } from './runs/api.ts';
import { routeIn } from './runs/router.ts';
import { Workspaces } from './runs/workspaces.ts';

export type {
  AnswerName,
  Candidate,
  Decision,
  Mode,
  Plan,
  Run,
  Status,
  Step,
  SubmitOptions,
} from '../machines/values.ts';
export type { Correction } from '../machines/work.ts';
export type { AgentCall, AgentFunction } from './registry/runner-schema.ts';
export type { AgentInput, Settings } from './registry/schema.ts';
export type { Coordinator, CoordinatorOptions } from './runs/api.ts';
export type { RunEvent } from './runs/events.ts';
export { type ErrorCode, RouteslipError } from './support/errors.ts';

export interface Router {
  /** `files` can break a tie; `agent` forces the choice; `corrections` are applied as a session's would be. */
  route(request: string, options?: { files?: string[]; agent?: string; corrections?: Correction[] }): Promise<Decision>;
}

/** Routing alone: nothing is run, and no run or correction is stored. */
export async function createRouter(
  options: Pick<CoordinatorOptions, 'agents' | 'settings' | 'cwd' | 'env'> = {},
): Promise<Router> {
  const { place, catalog } = await new Workspaces(options).own();
  return {
    route: async (request, { files, agent, corrections = [] } = {}) =>
      routeIn(place, catalog, request, { files, agent, corrections, trusted: true }),
  };
}

/** Routes, runs and remembers. Rejects at once when the agents are not valid. */
export async function createCoordinator(options: CoordinatorOptions = {}): Promise<Coordinator> {
  const coordinator = await (await import('./runs/coordinator.ts')).createCoordinator(options);
  try {
    await coordinator.catalog();
    return coordinator;
  } catch (error) {
    await coordinator.close();
    throw error;
  }
}
