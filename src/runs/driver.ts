import type { Answer, Fact, Proposal } from '../../machines/facts.ts';
import { handoffOf } from '../../machines/handoff.ts';
import { isUnwanted, type RunState, runningSteps, statusOf, stepsToStart } from '../../machines/state.ts';
import { notStarted, type StepResult } from '../../machines/work.ts';
import { endLeftovers } from '../dispatch/leftovers.ts';
import { messageOf, RouteslipError } from '../support/errors.ts';
import type { Env } from '../support/paths.ts';
import type { Crew, Held, Report } from './engine.ts';
import type { JournaledRun } from './journaled-run.ts';
import { type Move, move } from './move.ts';
import { isAlive } from './owner.ts';
import { perform, workLeftBy } from './perform.ts';
import { rescue } from './rescue.ts';
import type { Slots } from './slots.ts';

/** What the drivers of one engine share. */
export interface Workshop {
  owner: string;
  env: Env;
  slots: Slots;
  /** The last step's controller, if it was never used: making one costs more than a small step does. */
  spare?: AbortController;
  report: Report;
  folderOf(id: string): string;
  /** Called when a driver has nothing left to run or wait for. */
  release(driver: Driver): void;
}

/** Follows one running run in this process, and does its steps while this process owns it. */
export class Driver {
  readonly run: JournaledRun;
  readonly #shop: Workshop;
  readonly #folder: string;
  readonly #steps = new Map<number, AbortController>();
  readonly #waiters: { resolve(held: Held): void; reject(error: unknown): void }[] = [];
  #crew: Crew = () => undefined;
  /** The journal can name this engine although no driver is at work: after the store failed one. */
  #driving = false;
  #interrupted = false;
  #failure: unknown;

  constructor(run: JournaledRun, shop: Workshop) {
    this.run = run;
    this.#shop = shop;
    this.#folder = shop.folderOf(run.id);
  }

  get held(): Held {
    const { state, owner } = this.run;
    if (this.#driving || statusOf(state) !== 'running') return { state };
    return { state, orphaned: owner === null || owner === this.#shop.owner || !isAlive(owner) };
  }

  get isBusy(): boolean {
    return this.#driving || this.#steps.size > 0 || this.#waiters.length > 0;
  }

  /** False when `key` already has a run. */
  start(proposal: Proposal, crew: Crew, key?: string): boolean {
    this.#crew = crew;
    return this.#tryCommit([{ type: 'proposed', proposal, at: Date.now() }], true, key);
  }

  answer(answer: Answer, crew: Crew): void {
    const before = this.#crew;
    try {
      for (; ; this.catchUp()) {
        const claims = statusOf(this.run.state) !== 'running';
        this.#crew = claims || answer.type === 'correct' ? crew : before;
        if (this.#tryCommit([{ at: Date.now(), ...answer }], claims || this.#driving)) return;
      }
    } catch (error) {
      this.#crew = before;
      throw error;
    }
  }

  /** Takes over an orphaned run. False when another process did so first. */
  async adopt(crew: Crew): Promise<boolean> {
    // The claim comes first, or this could end the children of a process that has just taken the run.
    if (!this.run.write([], this.#shop.owner)) return false;
    this.#driving = true;
    this.#crew = crew;
    const { state } = this.run;
    try {
      await endLeftovers(this.#folder);
      const facts: Fact[] = [];
      for (const step of runningSteps(state)) {
        const handoff = handoffOf(state.context, step);
        const idempotent = crew(handoff.agent)?.idempotent ?? false;
        const metadata = await workLeftBy(handoff, this.#shop.env);
        facts.push({ type: 'step.interrupted', step, idempotent, metadata, at: Date.now() });
      }
      this.#drive(facts);
    } catch (error) {
      this.#giveUp(error);
      throw error;
    }
    return true;
  }

  /** Takes in what other processes have stored, such as an abort. */
  catchUp(): void {
    const moves = this.run.catchUp();
    if (this.run.owner !== this.#shop.owner) this.#driving = false;
    this.#react(moves);
  }

  /** Starts what can start. Called when a slot frees up, and after another process has answered. */
  advance = (): void => {
    try {
      this.catchUp();
      if (stepsToStart(this.run.state).length > 0) this.#drive([]);
    } catch (error) {
      this.#giveUp(error);
    }
  };

  settled(): Promise<Held> {
    return new Promise((resolve, reject) => {
      this.#waiters.push({ resolve, reject });
      this.#react([]);
    });
  }

  interrupt(): void {
    this.#interrupted = this.#steps.size > 0;
    for (const controller of this.#steps.values()) controller.abort();
  }

  /** Stops for good. A run that was only queued is left for the next process to pick up. */
  async leave(): Promise<void> {
    this.interrupt();
    if (this.#steps.size > 0) await this.settled().catch(() => {});
    while (this.#driving && !this.run.write([], null)) this.catchUp();
    this.#driving = false;
    for (const waiter of this.#waiters.splice(0)) waiter.resolve(this.held);
  }

  #drive(facts: Fact[]): void {
    while (this.#driving && !this.#tryCommit(facts, true)) this.catchUp();
  }

  /** Stores facts together with the start of whatever they allow, so that each step costs one sync. */
  #tryCommit(facts: Fact[], driving: boolean, key?: string): boolean {
    const moves: Move[] = [];
    let { state } = this.run;
    const add = (fact: Fact) => {
      const next = move(state, fact);
      moves.push(next);
      state = next.state;
    };
    facts.forEach(add);

    const wanted = driving ? stepsToStart(state) : [];
    const starting = this.#interrupted ? [] : wanted.slice(0, this.#shop.slots.free);
    for (const step of starting) add({ type: 'step.started', step, at: Date.now() });
    if (this.#interrupted && wanted[0]) {
      // The step beat the interrupt to its end, so the next one takes the question.
      add({ type: 'step.started', step: wanted[0], at: Date.now() });
      add({ type: 'step.finished', step: wanted[0], result: notStarted, at: Date.now() });
    } else if (starting.length < wanted.length) this.#shop.slots.queue(this.advance);

    if (moves.length === 0) return true;
    if (!this.run.write(moves, driving ? this.#shop.owner : this.run.owner, key)) return false;
    this.#driving = driving && this.run.owner !== null;
    this.#react(moves, starting);
    return true;
  }

  #react(moves: Move[], starting: number[] = []): void {
    // Steps are registered before listeners hear of them, since a listener may answer or interrupt at once.
    for (const { fact, state } of moves) {
      if (fact.type === 'step.started' && starting.includes(fact.step)) this.#launch(fact.step, state);
    }
    for (const { fact, state } of moves) this.#shop.report(fact, state);
    for (const [step, controller] of this.#steps) {
      if (!this.#driving || isUnwanted(this.run.state, step)) controller.abort();
    }
    if (this.#driving || this.#steps.size > 0) return;
    this.#interrupted = false;
    const { held } = this;
    if (statusOf(held.state) === 'running' && !held.orphaned && !this.#failure) return;
    for (const { resolve, reject } of this.#waiters.splice(0)) this.#failure ? reject(this.#failure) : resolve(held);
    this.#shop.release(this);
  }

  #launch(step: number, state: RunState): void {
    const { env, slots, report } = this.#shop;
    const controller = this.#shop.spare ?? new AbortController();
    this.#shop.spare = undefined;
    const handoff = handoffOf(state.context, step);
    const agent = this.#crew(handoff.agent);
    const onOutput = (text: string) => report({ type: 'step.output', step, text }, this.run.state);
    this.#steps.set(step, controller);
    slots.take();
    slots
      .turn()
      .then(() => perform(agent, handoff, { signal: controller.signal, env, folder: this.#folder, onOutput }))
      .then((result) => this.#finish(step, result));
  }

  #finish(step: number, result: StepResult): void {
    const controller = this.#steps.get(step);
    if (!controller?.signal.aborted) this.#shop.spare = controller;
    this.#steps.delete(step);
    this.#shop.slots.give();
    try {
      if (this.#driving) this.#drive([{ type: 'step.finished', step, result, at: Date.now() }]);
      else this.#react([]);
    } catch (cause) {
      const ending = result.error ? 'failed' : 'finished';
      const note = `Step ${step} of run ${this.run.id} ${ending}, but that could not be stored; resume will ask about it.`;
      this.#giveUp(
        new RouteslipError('store', `${messageOf(cause)} ${note} ${rescue(step, result.output)}`.trim(), { cause }),
      );
    }
    this.#shop.slots.wake();
  }

  /** With no journal to write to, nothing more may run. The run is left as a crash would leave it. */
  #giveUp(error: unknown): void {
    this.#failure = error;
    this.#driving = false;
    this.#react([]);
  }
}
