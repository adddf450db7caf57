import type { Problem } from '../registry/registry.ts';
import type { Agent, Settings } from '../registry/schema.ts';
import type { Ranker } from './scorer.ts';

export interface AgentCalibration {
  agent: string;
  /** `conflict`: never hinted or dispatched unasked. `excluded`: too few examples, so the registry's threshold holds. */
  status: 'ok' | 'conflict' | 'excluded';
  /** Its own examples and counter-examples. */
  positives: number;
  negatives: number;
  /** The confidence below which it is neither hinted nor dispatched unasked. */
  threshold: number;
  precision?: number;
  recall?: number;
  f1?: number;
  /** The agent that it is most often confused with. */
  rival?: string;
  fix?: string;
}

export interface Overlap {
  agents: [string, string];
  /** From 0 to 1. */
  likeness: number;
}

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
  /** How each agent that can be chosen by fit did on its own examples. */
  calibration(): Promise<AgentCalibration[]>;
  /** Pairs of agents that words can hardly tell apart, the most alike first. */
  overlaps(): Promise<Overlap[]>;
  /** Loads the embedding model and embeds the agents now. False when no model is in use. */
  prepare(): Promise<boolean>;
}
