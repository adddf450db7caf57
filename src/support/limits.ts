import { RouteslipError } from './errors.ts';

const MiB = 1024 * 1024;

export const limits = { requestBytes: 4 * MiB, outputBytes: 64 * MiB, steps: 200, agents: 20_000, depth: 3 } as const;

/** Refuses a request that is empty or too large. */
export function checkRequest(request: string): void {
  if (typeof request !== 'string' || !/\S/.test(request)) {
    throw new RouteslipError('usage', 'The request is empty. Say what should be done.');
  }
  if (Buffer.byteLength(request) > limits.requestBytes) {
    throw new RouteslipError('limit', 'The request is over the limit of 4 MiB. Put the bulk in a file and name it.');
  }
}

export function checkPlanLength(steps: number): void {
  if (steps > limits.steps) {
    throw new RouteslipError('limit', `The plan has ${steps} steps, over the limit of ${limits.steps}. Split it.`);
  }
}
