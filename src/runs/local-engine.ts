import { rmSync } from 'node:fs';
import type { Answer, Proposal } from '../../machines/facts.ts';
import { statusOf } from '../../machines/state.ts';
import { RouteslipError } from '../support/errors.ts';
import type { Env } from '../support/paths.ts';
import type { RunFilter } from './api.ts';
import { Driver, type Workshop } from './driver.ts';
import { asSkimmed, type Crew, type Engine, type Held, type Report, type Skimmed, unknownRun } from './engine.ts';
import { blank, Journal, type Reading, type RunRow, whole } from './journal.ts';
import { JournaledRun } from './journaled-run.ts';
import { newOwner, processOf } from './owner.ts';
import { Slots } from './slots.ts';
import type { Store } from './store.ts';
import type { Text } from './text.ts';

/** How often a process looks for what others have stored about the runs that it drives or waits for. */
const pollMilliseconds = 50;

interface Options {
  env: Env;
  concurrency: number;
  report: Report;
  folderOf(id: string): string;
}

/** Runs steps in this process, over a SQLite journal that any number of processes share. */
export class LocalEngine implements Engine {
  readonly local = true;
  readonly #journal: Journal;
  readonly #shop: Workshop;
  readonly #drivers = new Map<string, Driver>();
  /** The last plan that was left waiting. Its answer is usually next, and need not replay it. */
  #waiting: JournaledRun | undefined;
  #poller: NodeJS.Timeout | undefined;
  #polledTo = 0;

  constructor(store: Store, { concurrency, ...options }: Options) {
    this.#journal = new Journal(store);
    this.#shop = {
      ...options,
      owner: newOwner(),
      slots: new Slots(concurrency),
      release: (driver) => this.#release(driver),
    };
  }

  async start(proposal: Proposal, crew: Crew, key?: string): Promise<Held> {
    const driver = new Driver(new JournaledRun(this.#journal, proposal.id), this.#shop);
    if (this.#with(driver, () => driver.start(proposal, crew, key))) return driver.held;
    return this.get(this.#journal.findByKey(key ?? '')?.id ?? proposal.id);
  }

  async answer(id: string, answer: Answer, crew: Crew): Promise<Held> {
    const driver = this.#open(id);
    this.#with(driver, () => driver.answer(answer, crew));
    if (driver.held.orphaned) await this.#with(driver, () => driver.adopt(crew));
    return driver.held;
  }

  async resume(id: string, crew: Crew): Promise<Held> {
    const driver = this.#open(id);
    if (statusOf(driver.run.state) !== 'running') return driver.held;
    if (driver.held.orphaned && (await this.#with(driver, () => driver.adopt(crew)))) return driver.held;
    const holder = driver.held.orphaned ? 'another process' : `process ${processOf(driver.run.owner ?? '')}`;
    throw new RouteslipError('refused', `Run ${id} is still running in ${holder}. It can take: correct, abort.`);
  }

  async settled(id: string): Promise<Held> {
    const driver = this.#drivers.get(id) ?? this.#open(id);
    return this.#with(driver, () => driver.settled());
  }

  async get(id: string, withOutputs = true): Promise<Held> {
    return withOutputs ? this.#open(id).held : this.#outline(this.#rowOf(id));
  }

  async skim(id: string): Promise<Skimmed> {
    if (this.#drivers.has(id)) return asSkimmed(this.#open(id).held);
    const texts: Text[] = [];
    const { held } = this.#replay(this.#rowOf(id), (text) => String(texts.push(text) - 1));
    return { ...held, textOf: (key) => texts[Number(key)] as Text };
  }

  async list(filter: RunFilter): Promise<Held[]> {
    return this.#journal.list(filter).map((row) => this.#outline(row));
  }

  async changes(cursor?: string): Promise<{ cursor: string; runs: string[] }> {
    const head = this.#journal.head();
    const from = Number(cursor);
    return { cursor: String(head), runs: from < head ? this.#journal.changed(from, head) : [] };
  }

  async prune(time: number): Promise<number> {
    const ids = this.#journal.prune(time);
    for (const id of ids) rmSync(this.#shop.folderOf(id), { recursive: true, force: true });
    return ids.length;
  }

  interrupt(): void {
    for (const driver of this.#drivers.values()) driver.interrupt();
  }

  async close(): Promise<void> {
    this.#shop.slots.close();
    await Promise.allSettled([...this.#drivers.values()].map((driver) => driver.leave()));
    clearInterval(this.#poller);
    this.#drivers.clear();
  }

  #open(id: string): Driver {
    const driver = this.#drivers.get(id);
    driver?.catchUp();
    return driver ?? this.#load(this.#rowOf(id), whole);
  }

  #rowOf(id: string): RunRow {
    const row = this.#journal.find(id);
    if (!row) throw unknownRun(id);
    return row;
  }

  /** Reads no outputs from the store. A run that is at hand is not replayed, and so still has them. */
  #outline(row: RunRow): Held {
    return (this.#drivers.has(row.id) ? this.#open(row.id) : this.#load(row, blank)).held;
  }

  #load(row: RunRow, read: Reading): Driver {
    const run = this.#waiting;
    if (run?.id !== row.id || statusOf(run.state) !== 'awaiting-approval') return this.#replay(row, read);
    if (run.seq !== row.last) run.catchUp();
    return new Driver(run, this.#shop);
  }

  #replay({ id, n }: RunRow, read: Reading): Driver {
    const run = new JournaledRun(this.#journal, id, n);
    run.catchUp(read);
    return new Driver(run, this.#shop);
  }

  /** Keeps a driver, and polls for it, for as long as `work` leaves it something to do. */
  #with<T>(driver: Driver, work: () => T): T {
    this.#drivers.set(driver.run.id, driver);
    try {
      return work();
    } finally {
      if (driver.isBusy) this.#poller ??= setInterval(() => this.#poll(), pollMilliseconds);
      else this.#release(driver);
    }
  }

  #release(driver: Driver): void {
    if (this.#drivers.get(driver.run.id) === driver) this.#drivers.delete(driver.run.id);
    this.#waiting = statusOf(driver.run.state) === 'awaiting-approval' ? driver.run : undefined;
    if (this.#drivers.size > 0) return;
    clearInterval(this.#poller);
    this.#poller = undefined;
  }

  /** A run that another process drives is looked at each time, since that process's death stores nothing. */
  #poll(): void {
    let changed: Set<string> | undefined;
    try {
      const head = this.#journal.head();
      if (head - this.#polledTo < 10_000) changed = new Set(this.#journal.changed(this.#polledTo, head));
      this.#polledTo = head;
    } catch {
      // Each driver meets the same failure below, and reports it to those who wait.
    }
    for (const driver of [...this.#drivers.values()]) {
      if (!changed || changed.has(driver.run.id) || driver.run.owner !== this.#shop.owner) driver.advance();
    }
  }
}
