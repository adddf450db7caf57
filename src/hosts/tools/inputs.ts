/** Inputs that several tools take. Each tool's input is strict, so a misspelt or invented field is an error. */
import * as z from 'zod';
import { AnswerOptions } from '../../../machines/values.ts';
import type { Coordinator } from '../../runs/api.ts';
import { RouteslipError } from '../../support/errors.ts';

export const task = z.string().describe("What should be done, in the user's own words. It is always a new task");
export const agent = z.string().min(1);
export const forceAgent = agent.optional().describe('Send the whole task to this agent, without routing');
export const files = z.array(z.string()).optional().describe('Paths of the files that the task concerns');
export const run = z.string().min(1).describe('The id of a run, or "last" for the latest of this session');
export const { step, revision } = AnswerOptions.shape;
export const wait = z
  .number()
  .min(0)
  .max(86_400)
  .optional()
  .describe('The most seconds to wait for the steps. They go on afterwards');

export async function idOf(given: string, coordinator: Coordinator): Promise<string> {
  if (given !== 'last') return given;
  const last = await coordinator.lastRun(undefined, { outputs: false });
  if (!last) throw new RouteslipError('unknown', 'This session has no run yet.');
  return last.id;
}
