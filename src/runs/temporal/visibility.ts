/** Finds runs through Temporal's visibility store, which trails the histories by a second or two. */
import type { Client } from '@temporalio/client';
import { fileKey } from '../../support/paths.ts';
import type { RunFilter } from '../api.ts';
import { type Memo, names } from './protocol.ts';
import { textPrefix } from './texts.ts';

const allRuns = `WorkflowType = '${names.run}'`;
const lag = 60_000;

/** Newest first. Temporal lists open workflows, then closed ones by when they closed, which bounds when they began. */
export async function findRuns(client: Client, { session, status, limit = 100 }: RunFilter): Promise<string[]> {
  let found: { id: string; began: number }[] = [];
  for await (const { memo, startTime, closeTime } of client.workflow.list({ query: allRuns })) {
    if (closeTime && +closeTime < (found[limit - 1]?.began ?? 0)) break;
    const run = memo as unknown as Memo;
    if ((session && run.session !== fileKey(session)) || (status && !status.includes(run.status))) continue;
    found = [...found, { id: run.id, began: +startTime }].sort((a, b) => b.began - a.began).slice(0, limit);
  }
  return found.map(({ id }) => id);
}

export async function deleteRuns(client: Client, closedBy: number): Promise<number> {
  const remove = (workflowId: string) =>
    client.workflowService.deleteWorkflowExecution({
      namespace: client.options.namespace,
      workflowExecution: { workflowId },
    });
  let count = 0;
  const query = `${allRuns} AND CloseTime <= '${new Date(closedBy).toISOString()}'`;
  for await (const { workflowId, memo } of client.workflow.list({ query })) {
    const texts = `WorkflowId STARTS_WITH ${JSON.stringify(textPrefix((memo as unknown as Memo).id))}`;
    for await (const text of client.workflow.list({ query: texts })) await remove(text.workflowId);
    await remove(workflowId);
    count++;
  }
  return count;
}

/** Says which runs changed. The cursor is this machine's clock, and a change counts from when it was first seen. */
export class ChangeFeed {
  readonly #client: Client;
  #seen = new Map<string, { count: number; at: number }>();
  /** The least by which the server's clock is known to be ahead of this machine's. It is negative if behind. */
  #lead: number | undefined;
  #scan: { at: number; since: number; done: Promise<void> } | undefined;

  constructor(client: Client) {
    this.#client = client;
  }

  async changes(cursor?: string): Promise<{ cursor: string; runs: string[] }> {
    const since = Number(cursor) || Date.now();
    let scan = this.#scan;
    // However many clients ask, the server is asked about twice a second.
    if (!scan || Date.now() - scan.at > 500 || since < scan.since - lag) {
      const at = Date.now();
      const before = scan?.done.catch(() => {}) ?? Promise.resolve();
      scan = { at, since, done: before.then(() => this.#read(since, at)) };
      this.#scan = scan;
    }
    await scan.done;
    const { at } = scan;
    const runs = [...this.#seen].filter(([, change]) => change.at > since && change.at <= at).map(([id]) => id);
    return { cursor: String(Math.max(at, since)), runs };
  }

  async #read(since: number, at: number): Promise<void> {
    let lead = this.#lead ?? (await this.#lastClosing()) - Date.now();
    const from = new Date(Math.max(0, since + lead - lag)).toISOString();
    const query = `${allRuns} AND (ExecutionStatus = 'Running' OR CloseTime > '${from}')`;
    const seen = new Map<string, { count: number; at: number }>();
    for await (const { memo, startTime, closeTime } of this.#client.workflow.list({ query })) {
      lead = Math.max(lead, +(closeTime ?? startTime) - Date.now());
      const { id, count } = memo as unknown as Memo;
      const known = this.#seen.get(id);
      seen.set(id, known?.count === count ? known : { count, at });
    }
    this.#seen = seen;
    this.#lead = lead;
  }

  /** The server does not say what time it is, but it is later than this. */
  async #lastClosing(): Promise<number> {
    const closed = this.#client.workflow.list({ query: `${allRuns} AND ExecutionStatus != 'Running'`, pageSize: 1 });
    for await (const { closeTime } of closed) return Number(closeTime);
    return 0;
  }
}
