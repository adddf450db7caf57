import { type Client, defaultPayloadConverter, isGrpcServiceError, type WorkflowHandle } from '@temporalio/client';
import type { Fact } from '../../../machines/facts.ts';
import { mapOutputs } from '../../../machines/outputs.ts';
import { unborn } from '../../../machines/state.ts';
import { RouteslipError } from '../../support/errors.ts';
import { unknownRun } from '../engine.ts';
import { type Move, move } from '../move.ts';
import { grpc } from './connection.ts';
import { names } from './protocol.ts';
import { unstow } from './texts.ts';

type Page = { history?: Awaited<ReturnType<WorkflowHandle['fetchHistory']>> | null; nextPageToken?: Uint8Array | null };

const endings = /^workflowExecution(Completed|Failed|Canceled|Terminated|TimedOut)EventAttributes$/;

/** Reads one run's facts out of its workflow's history, and replays them. */
export class History {
  readonly moves: Move[] = [];
  /** The workflow has ended, whether or not the run did. */
  closed = false;
  /** The workflow waits for a worker to take its task. Signals and timeouts may be recorded meanwhile. */
  unattended = false;
  readonly id: string;
  readonly #client: Client;
  readonly #withOutputs: boolean;
  /** The number of the last event that held a fact. */
  #lastEvent = 0;
  #waiting: AbortController | undefined;
  #page: Uint8Array | undefined;

  constructor(client: Client, id: string, withOutputs = true) {
    this.#client = client;
    this.id = id;
    this.#withOutputs = withOutputs;
  }

  get state() {
    return this.moves.at(-1)?.state ?? unborn;
  }

  /** Reads all that there is now. */
  async read(): Promise<this> {
    let page: Uint8Array | undefined;
    do page = await this.#absorb(await this.#fetch(page, false));
    while (page);
    return this;
  }

  /** Waits a few seconds at most for more. */
  async follow(): Promise<void> {
    this.#waiting = new AbortController();
    const { signal } = this.#waiting;
    const fetch = () => this.#client.withAbortSignal(signal, () => this.#fetch(this.#page, true));
    try {
      this.#page = await this.#absorb(await this.#client.withDeadline(Date.now() + 5000, fetch));
    } catch (error) {
      if (!signal.aborted && !(isGrpcServiceError(error) && error.code === grpc.deadline)) throw error;
    }
  }

  stopWaiting(): void {
    this.#waiting?.abort();
  }

  #fetch(nextPageToken: Uint8Array | undefined, waitNewEvent: boolean): Promise<Page> {
    const execution = { workflowId: names.workflowOf(this.id) };
    const request = { namespace: this.#client.options.namespace, execution, nextPageToken, waitNewEvent };
    return this.#client.workflowService.getWorkflowExecutionHistory(request).catch((error) => {
      const missing = isGrpcServiceError(error) && [grpc.notFound, grpc.invalid].includes(error.code);
      throw missing && !/namespace/i.test(error.details) && this.#lastEvent === 0 ? unknownRun(this.id) : error;
    });
  }

  /** Takes in a page's facts, and gives the token of the next page. */
  async #absorb(response: Page): Promise<Uint8Array | undefined> {
    for (const event of response.history?.events ?? []) {
      const number = Number(event.eventId);
      if (number <= this.#lastEvent) continue;
      const payload =
        event.workflowExecutionStartedEventAttributes?.input?.payloads?.[0] ??
        event.workflowPropertiesModifiedEventAttributes?.upsertedMemo?.fields?.fact;
      if (payload) {
        const fact = defaultPayloadConverter.fromPayload<Fact>(payload);
        // The first fact came with its client's time. Runs from several clients are ordered by the server's.
        const { seconds, nanos } = event.eventTime ?? {};
        if (fact?.type === 'proposed') fact.at = Number(seconds) * 1000 + Math.floor((nanos ?? 0) / 1e6);
        await this.#take(fact);
        this.#lastEvent = number;
      }
      if (event.workflowTaskScheduledEventAttributes) this.unattended = true;
      if (event.workflowTaskStartedEventAttributes) this.unattended = false;
      this.closed ||= Object.keys(event).some((key) => endings.test(key));
    }
    return response.nextPageToken?.length ? response.nextPageToken : undefined;
  }

  async #take(stored: Fact): Promise<void> {
    if (this.moves.length === 0 && stored?.type !== 'proposed') throw unknownRun(this.id);
    const fact = await unstow(this.#client, this.#withOutputs ? stored : mapOutputs(stored, () => ''));
    try {
      this.moves.push(move(this.state, fact));
    } catch (cause) {
      throw new RouteslipError('store', `The history of run ${this.id} is not one that this version can read.`, {
        cause,
      });
    }
  }
}
