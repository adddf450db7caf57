import { correctionsAfter, type SessionFact } from '../../machines/session.ts';
import type { Correction } from '../../machines/work.ts';
import type { Place } from '../registry/place.ts';
import { RouteslipError } from '../support/errors.ts';
import { findSession, publishCorrections, sessionOf } from './current-session.ts';
import type { Store } from './store.ts';

/** What sessions have learned. With a store of the caller's own, the project's current session is not involved. */
export class Sessions {
  readonly #store: Store;
  readonly #place: Place;
  readonly #ownSession: string | undefined;

  constructor(store: Store, place: Place, ownSession?: string) {
    this.#store = store;
    this.#place = place;
    this.#ownSession = ownSession && (place.env.ROUTESLIP_SESSION || ownSession);
  }

  /** The session to look in. */
  find(given?: string): string | undefined {
    return given || this.#ownSession || findSession(this.#place);
  }

  /** The session for new work. */
  enter(given?: string): string {
    return given || this.#ownSession || this.#store.guard(() => sessionOf(this.#place));
  }

  corrections(session: string | undefined): Correction[] {
    if (!session) return [];
    const sql = 'SELECT fact FROM lessons WHERE session = ? ORDER BY n';
    const rows = this.#store.all<{ fact: string }>(sql, JSON.stringify(session));
    return correctionsAfter(rows.map(({ fact }) => this.#store.guard(() => JSON.parse(fact))));
  }

  learn(session: string, correction: Omit<Correction, 'id'>): Correction {
    return this.#record(session, { type: 'learned', correction }).at(-1) as Correction;
  }

  forget(session: string | undefined, id?: number): Correction {
    const corrections = this.corrections(session);
    const found = corrections.findLast((correction) => id === undefined || correction.id === id);
    if (!session || !found) {
      const known = corrections.length > 0 ? ` It has: ${corrections.map((one) => one.id).join(', ')}.` : '';
      throw new RouteslipError('unknown', `This session has no correction ${id ?? 'to undo'}.${known}`);
    }
    this.#record(session, { type: 'forgotten', id: found.id });
    return found;
  }

  /** The copy is written under the store's lock, so that the last writer's copy is the one that stays. */
  #record(session: string, fact: SessionFact): Correction[] {
    return this.#store.transaction(() => {
      const sql = 'INSERT INTO lessons (session, fact) VALUES (?, ?)';
      this.#store.run(sql, JSON.stringify(session), JSON.stringify(fact));
      const corrections = this.corrections(session);
      if (!this.#ownSession) this.#store.guard(() => publishCorrections(this.#place, session, corrections));
      return corrections;
    });
  }
}
