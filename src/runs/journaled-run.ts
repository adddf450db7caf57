import { apply, statusOf, unborn } from '../../machines/state.ts';
import { RouteslipError } from '../support/errors.ts';
import { type Journal, whole } from './journal.ts';
import type { Move } from './move.ts';

/** One run's place in the journal: the state that its entries lead to, as far as they have been read. */
export class JournaledRun {
  state = unborn;
  owner: string | null = null;
  readonly id: string;
  readonly #journal: Journal;
  #row: number;
  #seq = 0;

  /** Without a row, the run is new, and its first `write` creates it. */
  constructor(journal: Journal, id: string, row = 0) {
    this.#journal = journal;
    this.id = id;
    this.#row = row;
  }

  get seq(): number {
    return this.#seq;
  }

  /** Reads and applies what has been stored since the last read or write. */
  catchUp(read = whole): Move[] {
    const moves: Move[] = [];
    for (const { seq, owner, facts } of this.#journal.entries(this.#row, this.#seq, read)) {
      for (const fact of facts) {
        const state = seq === this.#seq + 1 && apply(this.state, fact);
        if (!state) throw new RouteslipError('store', `The record of run ${this.id} is damaged at entry ${seq}.`);
        this.state = state;
        moves.push({ fact, state });
      }
      this.#seq = seq;
      this.owner = owner;
    }
    if (this.#seq === 0) throw new RouteslipError('store', `The record of run ${this.id} is missing.`);
    return moves;
  }

  /** Stores moves as one entry. False, with nothing stored, when another process wrote first or `key` is taken. */
  write(moves: Move[], driver: string | null, key?: string): boolean {
    const state = moves.at(-1)?.state ?? this.state;
    const status = statusOf(state);
    const owner = status === 'running' ? driver : null;
    const entry = { seq: this.#seq + 1, owner, facts: moves.map(({ fact }) => fact) };
    if (this.#row === 0) {
      this.#row = this.#journal.create(state.context.proposal, key, entry, status) ?? 0;
      if (this.#row === 0) return false;
    } else if (!this.#journal.append(this.#row, entry, status === statusOf(this.state) ? undefined : status)) {
      return false;
    }
    this.#seq = entry.seq;
    this.state = state;
    this.owner = owner;
    return true;
  }
}
