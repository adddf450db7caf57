import type { Problem } from '../registry/registry.ts';
import type { Agent, Settings } from '../registry/schema.ts';
import type { Ranker } from './scorer.ts';

/** A registry and its index, ready to route. Agents are decoded on demand. */
export interface Catalog {
  readonly settings: Settings;
  /** Every agent's name, in index order. */
  readonly names: readonly string[];
  /** A hash of all that agents.yaml can run. Trust binds to it. */
  readonly runnable: string;
  readonly ranker: Ranker;
  /** By exact name. */
  agent(name: string): Agent | undefined;
  agents(): Agent[];
  problems(): Problem[];
  /** Whether any file that it was built from has changed since. */
  isStale(): boolean;
}
