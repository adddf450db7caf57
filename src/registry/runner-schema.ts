import * as z from 'zod';
import type { Output } from '../../machines/work.ts';

/** Settings that every kind of runner takes. */
const common = {
  when: z.array(z.string()).optional().describe('Use this runner only for steps that contain one of these'),
  cost: z.number().min(0).optional().describe('Dollars a call, until the runner reports its own'),
  needs: z.array(z.string()).optional().describe('Environment variables that must be set'),
  timeout: z.number().positive().max(2_000_000).optional().describe('Seconds'),
};

export const RunnerSpec = z.strictObject({
  command: z.array(z.string()).min(1).describe('A program and its arguments: packet on stdin, result on stdout'),
  ...common,
});
export type RunnerSpec = z.infer<typeof RunnerSpec>;

/** What a library function is called with. */
export interface AgentCall {
  /** The Routed Task packet. */
  packet: string;
  /** This step's own part of the request. */
  task: string;
  /** The user's words, verbatim. */
  request: string;
  /** What the finished steps before this one gave, in order and whole. */
  outputs: readonly Output[];
  /** The directory in which the run was submitted. */
  cwd: string;
  /** Aborted on timeout, interrupt and abort. */
  signal: AbortSignal;
  /** Shows progress to whoever is watching. */
  onOutput(text: string): void;
}

/**
 * Returns the step's output, or null to leave the step to the next runner, or throws to fail the step. It takes the
 * settings of any runner as properties: `Object.assign(run, { timeout: 60 })`.
 */
export type AgentFunction = ((call: AgentCall) => string | null | Promise<string | null>) &
  Pick<RunnerSpec, keyof typeof common>;
