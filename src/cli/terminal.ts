import type { Run } from '../../machines/values.ts';
import type { Catalog } from '../routing/catalog-types.ts';
import type { Coordinator, CoordinatorOptions } from '../runs/api.ts';
import { createCoordinator } from '../runs/coordinator.ts';
import { RouteslipError } from '../support/errors.ts';
import { exitCodeOf } from './exit.ts';
import { type Person, readKey } from './keys.ts';
import type { CommonOptions } from './options.ts';
import { canPrompt, printJson } from './output.ts';
import { Progress } from './progress.ts';
import { noteStyle } from './style.ts';
import type { Look } from './views/decision.ts';

/** What a command that may dispatch works with. */
export interface Terminal {
  options: CommonOptions;
  coordinator: Coordinator;
  progress: Progress;
  look: Look;
  /** The run in question, whose agents may not be this folder's. */
  run?: string;
  /** Absent when nobody can be asked. */
  person?: Person;
  /** The answers come from a pipe. They may settle a run, but cannot grant trust. */
  scripted?: boolean;
  /** Aborted once a signal has told the process to stop. */
  stopped: AbortSignal;
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const PATIENCE_MILLISECONDS = 2000;

/** The one place where the command line opens a coordinator. */
export async function withCoordinator(
  options: CommonOptions,
  work: (coordinator: Coordinator) => Promise<void> | void,
  more?: CoordinatorOptions,
): Promise<void> {
  const { agents, temporal } = options;
  const usual = {
    agents,
    temporal,
    requireTrust: !options.trust,
    log: true,
    nameOption: (name: string) => `--${name}`,
  };
  const coordinator = await createCoordinator({ ...usual, ...more });
  try {
    await work(coordinator);
  } finally {
    await coordinator.close();
  }
}

/** For display alone: a broken agents.yaml must not keep the user from showing or aborting a run. */
export const catalogIfSound = (coordinator: Coordinator, run?: string): Promise<Catalog | undefined> =>
  coordinator.catalog(run).catch(() => undefined);

export const showsReasons = (catalog: Catalog | undefined): boolean => catalog?.settings.showReasoning ?? true;

/**
 * Reports progress while `work` goes on, and turns a signal into the cancelling of its steps. `catalog` has just been
 * read, and is for the command's first act alone.
 */
export function withTerminal(
  options: CommonOptions,
  work: (terminal: Terminal, catalog?: Catalog) => Promise<void>,
): Promise<void> {
  return withCoordinator(options, async (coordinator) => {
    const catalog = await catalogIfSound(coordinator);
    const look = { style: noteStyle, reasons: showsReasons(catalog) };
    const progress = new Progress(look, options);
    const stopping = new AbortController();
    const stopped = stopping.signal;
    const stop = () => {
      stopping.abort();
      coordinator.interrupt();
    };
    for (const signal of SIGNALS) process.on(signal, stop);
    coordinator.on(progress.listener);
    // A signal that came while the request was being routed found no step to cancel.
    coordinator.on(({ type }) => type === 'step.started' && stopped.aborted && queueMicrotask(stop));
    const person: Person = { ask: (prompt, words) => readKey(prompt, words, stopped) };
    try {
      const terminal = {
        options,
        coordinator,
        progress,
        look,
        stopped,
        person: canPrompt(options) ? person : undefined,
      };
      await Promise.race([work(terminal, catalog), abandoned(terminal)]);
    } finally {
      progress.stop();
    }
  });
}

/** Rejects when a signal has had no step of ours to cancel, as when the command waits for another process. */
function abandoned({ stopped, progress }: Terminal): Promise<never> {
  return new Promise((_, reject) => {
    const giveUp = () =>
      progress.busy ||
      reject(new RouteslipError('refused', 'Stopped waiting. `routeslip runs` shows how things stand.'));
    stopped.addEventListener('abort', () => setInterval(giveUp, PATIENCE_MILLISECONDS).unref());
  });
}

/** Ends a command with the run's exit code, and under --json with the run itself. */
export function conclude({ options }: Terminal, run: Run): void {
  if (options.json) printJson(run);
  process.exitCode = exitCodeOf(run.status);
}
