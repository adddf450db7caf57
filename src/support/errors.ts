/**
 * - `usage`: bad input. `config`: a bad file or setting. `limit`: past a documented limit.
 * - `untrusted`: the project may not dispatch yet. `unknown`: no such run, agent or correction.
 * - `refused`: an answer that the run cannot take now. `store`: the state folder cannot be used.
 */
export type ErrorCode = 'usage' | 'config' | 'limit' | 'untrusted' | 'unknown' | 'refused' | 'store';

/** A problem that the user can fix. Faces show the message alone, with no stack trace. */
export class RouteslipError extends Error {
  override readonly name = 'RouteslipError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
