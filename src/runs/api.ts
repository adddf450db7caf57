import type { Additions } from '../../machines/facts.ts';
import type { AnswerName, AnswerOptions, Decision, Run, Status, SubmitOptions } from '../../machines/values.ts';
import type { Correction } from '../../machines/work.ts';
import type { AgentInput, Settings } from '../registry/schema.ts';
import type { Catalog } from '../routing/catalog-types.ts';
import type { Env } from '../support/paths.ts';
import type { Listener } from './events.ts';
import type { RouteOptions } from './router.ts';
import type { Text } from './text.ts';

export interface CoordinatorOptions {
  /** A list, in which case nothing is discovered, or the path of an agents.yaml. Default: the nearest one. */
  agents?: AgentInput[] | string;
  /** Settings for a list of agents, as at the top of agents.yaml. */
  settings?: Partial<Settings>;
  /** A SQLite file or `:memory:`. Default: under `$ROUTESLIP_HOME`. */
  store?: string;
  cwd?: string;
  env?: Env;
  /** Dispatch, and use the arbiter, only in projects that the user has trusted. */
  requireTrust?: boolean;
  /** With `requireTrust`: this project counts as trusted for as long as its catalog's `runnable` is this. */
  vouched?: string;
  /** How many steps may run at once; the rest queue. */
  concurrency?: number;
  /** The address of a Temporal server. Runs then live there, and workers do their steps. */
  temporal?: string;
  /** Write a log of events under `$ROUTESLIP_HOME`. */
  log?: boolean;
  /** What an error calls one of a call's options, such as `step`. Default: its name, in quotes. */
  nameOption?(name: string): string;
}

export interface Seen {
  /** What `catalog()` gave a moment ago, for this same request. The agents' files are then not checked again. */
  catalog?: Catalog;
}

/** With `wait: false`, a call resolves once its input is stored. Otherwise, when the run ends or waits again. */
export interface Waiting extends Seen {
  wait?: boolean;
  /** When the person gave this answer, if before the call. It is refused if the run has taken another since. */
  givenAt?: number;
}

export interface RunFilter {
  session?: string;
  status?: Status[];
  /** Default 100. */
  limit?: number;
}

export interface CorrectOptions extends Waiting {
  /** Default: the session's last run. */
  run?: string;
  session?: string;
  step?: number;
  revision?: number;
  /** Only teach that this request belongs to the agent; no run is touched. */
  request?: string;
  /** Also add the request to agents.yaml as an example. */
  keep?: boolean;
  /** Files, URLs, constraints and context that join those which the run already has. */
  added?: Additions;
}

export interface Skim {
  /** Without the steps' outputs. */
  run: Run;
  /** One for each step. A long one is read as it is sliced, which needs the coordinator to be still open. */
  outputs: (Text | undefined)[];
}

/** Misuse rejects with a RouteslipError. A failed step does not reject: it is in the run. */
export interface Coordinator {
  /** Decides, with the session's corrections, and runs nothing. */
  route(
    request: string,
    options?: Pick<RouteOptions, 'session' | 'files' | 'agent' | 'arbiter'> & Seen,
  ): Promise<Decision>;
  /** With `followUp`, the request goes to the agent of the session's last turn, with that turn's output. */
  submit(request: string, options?: SubmitOptions & Waiting & { followUp?: boolean }): Promise<Run>;
  /** Gives one of `run.answers`. `correct` also works on a finished run, and then gives a new one. */
  answer(id: string, answer: AnswerName, options?: AnswerOptions & Waiting): Promise<Run>;
  approve(id: string, options?: Pick<AnswerOptions, 'revision' | 'plan' | 'mode'> & Waiting): Promise<Run>;
  reject(id: string): Promise<Run>;
  choose(id: string, agent: string, options?: Pick<AnswerOptions, 'revision' | 'step'> & Waiting): Promise<Run>;
  retry(id: string, options?: Waiting): Promise<Run>;
  skip(id: string, options?: Waiting): Promise<Run>;
  abort(id: string, options?: Waiting): Promise<Run>;
  /** Picks up a run whose process died. A run that waits or has ended is returned as it is. */
  resume(id: string, options?: Waiting): Promise<Run>;
  /** Resolves when the run ends or waits, whichever process drives it. */
  settled(id: string): Promise<Run>;
  /** Re-routes and remembers. `run` is absent when it only taught. */
  correct(agent: string, options?: CorrectOptions): Promise<{ correction: Correction; run?: Run }>;
  corrections(session?: string): Correction[];
  /** Undoes a correction: the latest, by default. */
  forget(options?: { id?: number; session?: string }): Correction;
  /** With `outputs: false`, the steps' outputs are left out and so not read. */
  get(id: string, options?: { outputs?: boolean }): Promise<Run>;
  /** For reading only some of a run's outputs, or only parts of them. */
  skim(id: string): Promise<Skim>;
  /** Newest first, without the steps' outputs. */
  runs(filter?: RunFilter): Promise<Run[]>;
  /** The session's last run. */
  lastRun(session?: string, options?: { outputs?: boolean }): Promise<Run | undefined>;
  /** The runs that changed after `cursor`, in any process. With no cursor, only the cursor to start from. */
  changes(cursor?: string): Promise<{ cursor: string; runs: string[] }>;
  /** The packet that a step was, or would now be, given. */
  packet(id: string, step: number): Promise<string>;
  /** Removes runs that ended more than `days` ago, and says how many. */
  prune(days: number): Promise<number>;
  /** The agents as they are on disk now: this coordinator's, or those of the place where a run was submitted. */
  catalog(run?: string): Promise<Catalog>;
  /** Reports events until the returned function is called. */
  on(listener: Listener): () => void;
  /** Cancels the steps that this process runs. Their runs then await recovery. */
  interrupt(): void;
  /** Interrupts, waits for the steps to stop, and closes the store. */
  close(): Promise<void>;
}
