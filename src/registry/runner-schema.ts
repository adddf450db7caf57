import * as z from 'zod';

/** Settings that every kind of runner takes. */
const common = {
  when: z.array(z.string()).optional().describe('Use this runner only for steps that contain one of these'),
  cost: z.number().min(0).optional().describe('Dollars a call, until the runner reports its own'),
  needs: z.array(z.string()).optional().describe('Environment variables that must be set'),
  timeout: z.number().positive().optional().describe('Seconds'),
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
  /** Aborted on timeout, interrupt and abort. */
  signal: AbortSignal;
}

/** Returns the step's output, or throws to fail the step. */
export type AgentFunction = (call: AgentCall) => string | Promise<string>;
