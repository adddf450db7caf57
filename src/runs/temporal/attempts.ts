/** A worker's side of a step: doing it, and ending those that a dead worker left on this machine. */
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Context } from '@temporalio/activity';
import type { Client } from '@temporalio/client';
import { handoffOf } from '../../../machines/handoff.ts';
import { type Handoff, notStarted, type StepResult } from '../../../machines/work.ts';
import { endLeftovers } from '../../dispatch/leftovers.ts';
import { messageOf, RouteslipError } from '../../support/errors.ts';
import { readText, writeAtomically } from '../../support/files.ts';
import { isAlive, newOwner } from '../owner.ts';
import { perform, workLeftBy } from '../perform.ts';
import { newId } from '../planner.ts';
import { Slots } from '../slots.ts';
import type { Workspaces } from '../workspaces.ts';
import type { Site } from '../worktree.ts';
import { History } from './history.ts';
import type { StepOrder, StepReport } from './protocol.ts';
import { stow } from './texts.ts';

/** Kept in an attempt's folder for as long as it lasts. */
interface AttemptRecord {
  owner: string;
  token: string;
  idempotent: boolean;
  site: Site;
}

/** Hears of each step as it starts, and again with its result. */
export type OnStep = (handoff: Handoff, result?: StepResult) => void;

export class Attempts {
  readonly #client: Client;
  readonly #workspaces: Workspaces;
  readonly #slots: Slots;
  readonly #onStep: OnStep;
  readonly #owner = newOwner();
  readonly #folder: string;

  constructor(client: Client, workspaces: Workspaces, concurrency: number, onStep: OnStep) {
    this.#client = client;
    this.#workspaces = workspaces;
    this.#slots = new Slots(concurrency);
    this.#onStep = onStep;
    this.#folder = join(workspaces.place.state, 'attempts');
  }

  /**
   * The activity. Heartbeats tell Temporal that this worker lives, and bring back word of a cancellation. They say
   * whether the agent is idempotent here, since they are all that the run has to go by if this worker dies.
   */
  take = async (order: StepOrder): Promise<StepReport> => {
    const context = Context.current();
    const workspace = await this.#workspaces.own().catch(() => undefined);
    const idempotent = !!workspace?.catalog.agent(order.agent)?.idempotent;
    context.heartbeat(idempotent);
    const heart = setInterval(() => context.heartbeat(idempotent), 500);
    const signal = context.cancellationSignal;
    try {
      const result = await this.#slots.hold(signal, () => this.#do(order, context)).catch(unable);
      return { result: await persistently(signal, () => stow(this.#client, order.run, result ?? notStarted)) };
    } finally {
      clearInterval(heart);
    }
  };

  async #do({ run, step, facts }: StepOrder, { info, cancellationSignal: signal }: Context): Promise<StepResult> {
    const { cwd, env } = this.#workspaces.place;
    const { moves } = await persistently(signal, () => new History(this.#client, run).read());
    const state = moves[facts - 1]?.state;
    if (!state) throw new Error(`The history of run ${run} does not reach step ${step}.`);
    const handoff = { ...handoffOf(state.context, step), cwd };
    const workspace = await this.#workspaces.own();
    this.#workspaces.checkTrust(workspace);
    const agent = workspace.catalog.agent(handoff.agent);

    const folder = join(this.#folder, newId());
    const site = { run, step, cwd, agent: handoff.agent, worktree: handoff.worktree };
    const record: AttemptRecord = {
      owner: this.#owner,
      token: info.base64TaskToken,
      idempotent: !!agent?.idempotent,
      site,
    };
    writeAtomically(join(folder, 'attempt.json'), JSON.stringify(record));
    this.#onStep(handoff);
    const result = await perform(agent, handoff, { signal, env, folder, onOutput() {} });
    this.#onStep(handoff, result);
    try {
      rmSync(folder, { recursive: true, force: true });
    } catch {
      // The step has run, and its result matters more. The next worker here removes the folder.
    }
    return result;
  }

  /** Stops what dead workers left running, and tells their runs at once, which saves waiting out the heartbeat. */
  async endAbandoned(): Promise<void> {
    for (const name of existsSync(this.#folder) ? readdirSync(this.#folder) : []) {
      const folder = join(this.#folder, name);
      const record = recordIn(folder);
      if (!record || isAlive(record.owner)) continue;
      await endLeftovers(folder);
      const metadata = await workLeftBy(record.site, this.#workspaces.place.env);
      const report: StepReport = { idempotent: record.idempotent, metadata };
      // It fails when Temporal has already given the attempt up, which comes to the same.
      await this.#client.activity.complete(Buffer.from(record.token, 'base64'), report).catch(() => {});
      rmSync(folder, { recursive: true, force: true });
    }
  }
}

/** Undefined for an attempt that another worker is just beginning or ending. */
function recordIn(folder: string): AttemptRecord | undefined {
  try {
    return JSON.parse(readText(join(folder, 'attempt.json')));
  } catch {
    return undefined;
  }
}

const unable = (error: unknown): StepResult => ({
  attempts: 0,
  error: { kind: 'unavailable', message: messageOf(error) },
});

/** Rides out a restart of the server. */
async function persistently<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await work();
    } catch (error) {
      if (tries === 20 || signal.aborted || error instanceof RouteslipError) throw error;
      await sleep(1000);
    }
  }
}
