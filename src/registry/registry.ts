import type { Fingerprint } from './fingerprint.ts';
import type { Agent, Settings } from './schema.ts';

export interface Problem {
  file: string;
  message: string;
  /** `broken` was skipped; `shadowed` lost its name to another definition. */
  kind: 'broken' | 'shadowed';
  fix: string;
}

/** All that is known about who can do what, as read from disk or given in code. */
export interface Registry {
  agents: Agent[];
  settings: Settings;
  problems: Problem[];
  /** A hash of all that agents.yaml can run. */
  runnable: string;
  fingerprint: Fingerprint;
  /** Plain JSON that the index keeps and hands to the next load, which then parses only what changed. */
  memo?: unknown;
}
