/** The part of the index that routing reads. */
import type { Settings } from '../../registry/schema.ts';
import type { Tables } from './tables.ts';

/** Every leaf is a typed array; those of bytes hold JSON. */
export type Core = {
  tables: Tables;
  /** A `Heading`. */
  heading: Uint8Array;
  /** The fingerprint's stamps, for the heading's paths. */
  stamps: Float64Array;
  /** Each agent's JSON runs from the end of the one before to its own. */
  agents: { json: Uint8Array; ends: Uint32Array };
  problems: Uint8Array;
  /** Of the agents that have a threshold of their own. */
  calibration: Uint8Array;
};

/** What every command needs at once. */
export interface Heading {
  names: string[];
  settings: Settings;
  runnable: string;
  paths: string[];
}
