import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Client,
  isGrpcServiceError,
  WorkflowExecutionAlreadyStartedError,
  type WorkflowHandle,
  WorkflowNotFoundError,
  WorkflowUpdateFailedError,
  WorkflowUpdateRPCTimeoutOrCancelledError,
} from '@temporalio/client';
import type { Answer, Fact, Proposal } from '../../../machines/facts.ts';
import { statusOf, unborn } from '../../../machines/state.ts';
import { messageOf, RouteslipError } from '../../support/errors.ts';
import { type Env, fileKey } from '../../support/paths.ts';
import type { RunFilter } from '../api.ts';
import { asSkimmed, type Crew, type Engine, type Held, type Report, type Skimmed } from '../engine.ts';
import { move } from '../move.ts';
import { connect, grpc, reaching } from './connection.ts';
import { History } from './history.ts';
import { type AnswerArguments, type Memo, names } from './protocol.ts';
import { stow } from './texts.ts';
import { ChangeFeed, deleteRuns, findRuns } from './visibility.ts';

/** How long a client waits for any worker to turn up, and for a server that has gone away to come back. */
const patience = { worker: 25_000, server: 120_000 };

/** How a query fails for want of a worker. */
const unanswered = [grpc.cancelled, grpc.deadline, grpc.precondition];

function heldOf({ state, closed }: History): Held {
  return closed && statusOf(state) === 'running' ? { state, orphaned: true } : { state };
}

/** The client's side: runs are workflows on a Temporal server, and workers do their steps. */
export class TemporalEngine implements Engine {
  readonly local = false;
  readonly #address: string;
  readonly #client: Client;
  readonly #report: Report;
  readonly #feed: ChangeFeed;
  /** The last run that was started or answered here, with how many of its facts have been reported. */
  #latest = { id: '', reported: 0 };
  readonly #awaited = new Set<History>();
  #closing = false;

  static async open(address: string, env: Env, report: Report): Promise<TemporalEngine> {
    return new TemporalEngine(address, await connect(address, env), report);
  }

  private constructor(address: string, client: Client, report: Report) {
    this.#address = address;
    this.#client = client;
    this.#report = report;
    this.#feed = new ChangeFeed(client);
  }

  start(proposal: Proposal, _crew: Crew, key?: string): Promise<Held> {
    // A key decides the workflow's id, which Temporal lets only one workflow have.
    const id = key === undefined ? proposal.id : createHash('sha256').update(key).digest('hex').slice(0, 20);
    const fact: Fact = { type: 'proposed', proposal: { ...proposal, id }, at: Date.now() };
    const { state } = move(unborn, fact);
    return this.#reach(async () => {
      try {
        await this.#client.workflow.start(names.run, {
          workflowId: names.workflowOf(id),
          workflowIdReusePolicy: 'REJECT_DUPLICATE',
          taskQueue: names.queue,
          args: [await stow(this.#client, id, fact)],
          memo: { id, session: fileKey(proposal.session), status: statusOf(state), count: 1 } satisfies Memo,
        });
      } catch (error) {
        if (error instanceof WorkflowExecutionAlreadyStartedError) return this.get(id);
        throw error;
      }
      this.#report(fact, state);
      this.#latest = { id, reported: 1 };
      return { state };
    });
  }

  answer(id: string, answer: Answer, _crew: Crew, givenAt?: number): Promise<Held> {
    return this.#reach(async () => {
      const history = await new History(this.#client, id).read();
      const before = history.moves.length;
      // The workflow has the last word, but a plain refusal should not need a worker.
      move(history.state, { ...answer, at: Date.now() });
      const handle = this.#client.workflow.getHandle(names.workflowOf(id));
      if (!(await this.#isAttended(handle))) throw this.#noWorker(id, 'has not taken the answer');
      const stowed = await stow(this.#client, id, answer);
      const args: AnswerArguments = [stowed, givenAt === undefined ? 0 : Date.now() - givenAt];
      try {
        await this.#client.withDeadline(Date.now() + patience.worker, () =>
          handle.executeUpdate(names.answer, { args }),
        );
      } catch (error) {
        if (error instanceof WorkflowUpdateFailedError) throw new RouteslipError('refused', messageOf(error.cause));
        if (error instanceof WorkflowNotFoundError) throw hasEnded(id);
        if (error instanceof WorkflowUpdateRPCTimeoutOrCancelledError)
          throw this.#noWorker(id, 'may still take the answer when one starts');
        throw error;
      }
      this.#latest = { id, reported: this.#tell(await history.read(), before) };
      return heldOf(history);
    });
  }

  /** Temporal hands a dead worker's run to another by itself, so there is nothing to take over. */
  async resume(id: string): Promise<Held> {
    const held = await this.get(id);
    if (held.orphaned) throw hasEnded(id);
    return held;
  }

  settled(id: string): Promise<Held> {
    const history = new History(this.#client, id);
    let reported = this.#latest.id === id ? this.#latest.reported : undefined;
    this.#awaited.add(history);
    return this.#reach(async () => {
      await history.read();
      for (let attended = Date.now(), reached = attended; ; ) {
        reported = this.#tell(history, reported ?? history.moves.length);
        if (statusOf(history.state) !== 'running' || history.closed || this.#closing) break;
        try {
          await history.follow();
          reached = Date.now();
          if (!history.unattended || history.moves.length > reported) attended = reached;
        } catch (error) {
          if (error instanceof RouteslipError || Date.now() - reached > patience.server) throw error;
          await sleep(500);
          attended = Date.now();
        }
        if (Date.now() - attended > patience.worker) throw this.#noWorker(id, 'is stored, and goes on when one starts');
      }
      return heldOf(history);
    }).finally(() => this.#awaited.delete(history));
  }

  get(id: string, withOutputs = true): Promise<Held> {
    return this.#reach(async () => heldOf(await new History(this.#client, id, withOutputs).read()));
  }

  async skim(id: string): Promise<Skimmed> {
    return asSkimmed(await this.get(id));
  }

  list(filter: RunFilter): Promise<Held[]> {
    return this.#reach(async () => {
      // The run that was just started here may not be listed yet.
      const ids = new Set([...(await findRuns(this.#client, filter)), this.#latest.id].filter(Boolean));
      const histories = await Promise.allSettled([...ids].map((id) => new History(this.#client, id, false).read()));
      return histories
        .flatMap((read) => {
          if (read.status === 'fulfilled') return [heldOf(read.value)];
          if (read.reason instanceof RouteslipError && read.reason.code === 'unknown') return [];
          throw read.reason;
        })
        .filter(({ state }) => (filter.session ?? state.context.proposal.session) === state.context.proposal.session)
        .filter(({ state }) => filter.status?.includes(statusOf(state)) ?? true)
        .sort((a, b) => b.state.context.createdAt - a.state.context.createdAt)
        .slice(0, filter.limit);
    });
  }

  changes(cursor?: string): Promise<{ cursor: string; runs: string[] }> {
    return this.#reach(() => this.#feed.changes(cursor));
  }

  prune(time: number): Promise<number> {
    return this.#reach(() => deleteRuns(this.#client, time));
  }

  interrupt(): void {
    for (const { id } of this.#awaited) {
      // If the signal cannot be sent, whoever waits for the run meets the same fault and reports it.
      const handle = this.#client.workflow.getHandle(names.workflowOf(id));
      handle.signal(names.interrupt).catch(() => {});
    }
  }

  /** The runs go on without this client. */
  async close(): Promise<void> {
    this.#closing = true;
    for (const history of this.#awaited) history.stopWaiting();
    await this.#client.connection.close();
  }

  /** An Update cannot be called back: it is applied whenever a worker turns up. So a query looks for one first. */
  async #isAttended(handle: WorkflowHandle): Promise<boolean> {
    for (const deadline = Date.now() + patience.worker; Date.now() < deadline; await sleep(500)) {
      try {
        return await this.#client.withDeadline(deadline, () => handle.query<boolean>(names.attended));
      } catch (error) {
        const { cause } = error as Error;
        if (!(isGrpcServiceError(cause) && unanswered.includes(cause.code))) throw error;
      }
    }
    return false;
  }

  #tell({ moves }: History, from: number): number {
    for (const { fact, state } of moves.slice(from)) this.#report(fact, state);
    return moves.length;
  }

  #reach<T>(work: () => Promise<T>): Promise<T> {
    return reaching(this.#address, work);
  }

  #noWorker(id: string, outlook: string): RouteslipError {
    const fix = `Start one with "routeslip worker --temporal ${this.#address}".`;
    return new RouteslipError('store', `No worker is connected. Run ${id} ${outlook}. ${fix}`);
  }
}

const hasEnded = (id: string) => new RouteslipError('refused', `The workflow of run ${id} has ended.`);
