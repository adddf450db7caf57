import type { Answer, Proposal } from '../../machines/facts.ts';
import type { RunState } from '../../machines/state.ts';
import type { Output } from '../../machines/work.ts';
import type { Agent } from '../registry/schema.ts';
import { RouteslipError } from '../support/errors.ts';
import type { RunFilter } from './api.ts';
import type { News } from './events.ts';
import type { Text } from './text.ts';

/** A run as an engine holds it. */
export interface Held {
  state: RunState;
  /** It is running, but whoever drove it has died. */
  orphaned?: boolean;
}

/** A run whose outputs need not have been read. Each one in its state is only a key, to be given to `textOf`. */
export interface Skimmed extends Held {
  textOf(key: string): Text;
}

export const readIn = ({ textOf }: Skimmed, output: Output): Output => ({
  ...output,
  text: textOf(output.text).slice(0),
});

/** A run whose outputs are at hand, so that each is its own key. */
export const asSkimmed = (held: Held): Skimmed => ({ ...held, textOf: (text) => text });

/**
 * The agents that may take a run's steps, as they were when the user last answered. A step that rewrites agents.yaml
 * thus cannot change what the next one runs. An engine whose workers have their own agents ignores it.
 */
export type Crew = (name: string) => Agent | undefined;

/** `state` is the run that the news is of, as it then stood. */
export type Report = (news: News, state: RunState) => void;

/** Stores facts, applies them to the run machine and does what it asks. Each call resolves once its input is stored. */
export interface Engine {
  /** Whether steps run on this machine, so that its trust, programs and working tree are the ones that count. */
  readonly local: boolean;
  /** When `key` already has a run, gives that run and starts nothing. */
  start(proposal: Proposal, crew: Crew, key?: string): Promise<Held>;
  /**
   * Rejects as `refused` when the machine does not take the answer. An engine that is not local stamps facts by another
   * clock, so it alone can tell whether the run has taken an answer since `givenAt`, and must.
   */
  answer(id: string, answer: Answer, crew: Crew, givenAt?: number): Promise<Held>;
  resume(id: string, crew: Crew): Promise<Held>;
  /** Resolves when the run ends, waits, or is orphaned. */
  settled(id: string): Promise<Held>;
  /** Rejects as `unknown` when there is no such run. The heap may have no room for a second reading of its outputs. */
  get(id: string, withOutputs?: boolean): Promise<Held>;
  /** For a caller that wants only some outputs, or only parts of them. */
  skim(id: string): Promise<Skimmed>;
  /** Newest first. No outputs need be read. */
  list(filter: RunFilter): Promise<Held[]>;
  changes(cursor?: string): Promise<{ cursor: string; runs: string[] }>;
  /** Removes the runs that had ended by this time, and says how many. */
  prune(time: number): Promise<number>;
  interrupt(): void;
  close(): Promise<void>;
}

export const unknownRun = (id: string): RouteslipError =>
  new RouteslipError(
    'unknown',
    typeof id === 'string' ? `There is no run "${id}". "routeslip runs" lists them.` : "Give the run's id, a string.",
  );
