/** The facts of every run, in order. An entry is one commit: the facts that were stored together. */
import { crc32 } from 'node:zlib';
import type { Fact, Proposal } from '../../machines/facts.ts';
import { mapOutputs } from '../../machines/outputs.ts';
import type { Status } from '../../machines/values.ts';
import type { RunFilter } from './api.ts';
import { Shelf } from './shelf.ts';
import type { Store } from './store.ts';
import type { Text } from './text.ts';

export interface Entry {
  /** Counted from 1 in each run. Only one writer can take a number, which is how races are settled. */
  seq: number;
  /** Who drives the run from this entry on. */
  owner: string | null;
  facts: Fact[];
}

/** A run's row. Its status is a copy, kept so that runs can be listed without replaying them. */
export interface RunRow {
  n: number;
  id: string;
  /** The number of its newest entry, when the run was looked up by id. */
  last?: number;
}

interface EntryRow extends Omit<Entry, 'facts'> {
  facts: string;
  facts_sum: number;
}

/** What stands in an entry's JSON for an output that is on the shelf. */
interface Shelved {
  slot: number;
  length: number;
}

/** Gives what a replayed fact holds for each of its outputs. */
export type Reading = (output: Text) => string;
export const whole: Reading = (output) => output.slice(0);
export const blank: Reading = () => '';

const longestInline = 512;

const ended = JSON.stringify(['completed', 'partial', 'aborted', 'rejected', 'no-match'] satisfies Status[]);

/** Long outputs are set apart, so that they are neither escaped nor read when runs are only listed. */
function packed(facts: Fact[]): { json: string; long: string[] } {
  const long: string[] = [];
  const setApart = (text: string): string | Shelved =>
    text.length > longestInline ? { slot: long.push(text) - 1, length: text.length } : text;
  return { json: JSON.stringify(facts.map((fact) => mapOutputs(fact, setApart))), long };
}

export class Journal {
  readonly #store: Store;
  readonly #shelf: Shelf;

  constructor(store: Store) {
    this.#store = store;
    this.#shelf = new Shelf(store);
  }

  /** Adds a run with its first entry, and gives its row number; undefined when `key` already has a run. */
  create({ id, session }: Proposal, key: string | undefined, entry: Entry, status: Status): number | undefined {
    return this.#store.transaction(() => {
      const { changes, lastInsertRowid } = this.#store.run(
        `INSERT INTO runs (id, session, key, status, updated) VALUES (?, ?, ?, ?, ?)
         ON CONFLICT (key) WHERE key IS NOT NULL DO NOTHING`,
        id,
        JSON.stringify(session),
        key === undefined ? null : JSON.stringify(key),
        status,
        Date.now(),
      );
      if (changes === 0) return undefined;
      this.#insert(Number(lastInsertRowid), entry, packed(entry.facts));
      return Number(lastInsertRowid);
    });
  }

  /** Stores an entry, synced to disk. False when another process has taken its number. */
  append(run: number, entry: Entry, newStatus?: Status): boolean {
    const content = packed(entry.facts);
    if (!newStatus && content.long.length === 0) return this.#insert(run, entry, content);
    return this.#store.transaction(() => {
      if (!this.#insert(run, entry, content)) return false;
      if (newStatus) this.#store.run('UPDATE runs SET status = ?, updated = ? WHERE n = ?', newStatus, Date.now(), run);
      return true;
    });
  }

  #insert(run: number, { seq, owner }: Entry, { json, long }: ReturnType<typeof packed>): boolean {
    const sql = 'INSERT INTO entries (run, seq, owner, facts, facts_sum) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING';
    const sum = crc32(json);
    if (this.#store.run(sql, run, seq, owner, json, sum).changes === 0) return false;
    for (const [slot, text] of long.entries()) this.#shelf.put({ run, seq, sum, slot }, text);
    return true;
  }

  /** SQLite does not notice damage inside a row, and a changed task or agent must never be run. */
  entries(run: number, afterSeq: number, read: Reading): Entry[] {
    const sql = 'SELECT seq, owner, facts, facts_sum FROM entries WHERE run = ? AND seq > ? ORDER BY seq';
    return this.#store.all<EntryRow>(sql, run, afterSeq).map((row) => {
      const { seq, owner, facts_sum: sum } = row;
      if (typeof row.facts !== 'string' || crc32(row.facts) !== sum) {
        this.#store.damaged('an entry does not match its checksum');
      }
      const facts = this.#store.guard((): Fact<string | Shelved>[] => JSON.parse(row.facts));
      const textOf = (kept: string | Shelved) =>
        read(typeof kept === 'string' ? kept : this.#shelf.text({ run, seq, sum, slot: kept.slot }, kept.length));
      return { seq, owner, facts: facts.map((fact) => mapOutputs(fact, textOf)) };
    });
  }

  find(id: string): RunRow | undefined {
    if (typeof id !== 'string' || id.includes('\0')) return undefined;
    const sql = 'SELECT n, id, (SELECT max(seq) FROM entries WHERE run = runs.n) AS last FROM runs WHERE id = ?';
    return this.#store.all<RunRow>(sql, id)[0];
  }

  findByKey(key: string): RunRow | undefined {
    return this.#store.all<RunRow>('SELECT n, id FROM runs WHERE key = ?', JSON.stringify(key))[0];
  }

  /** Newest first. Each status is its own query, which walks an index backwards and stops at the limit. */
  list({ session, status, limit = 100 }: RunFilter): RunRow[] {
    const rows = (status ? [...new Set(status)] : [undefined]).flatMap((one) => {
      const wanted = Object.entries({ session: session && JSON.stringify(session), status: one });
      const given = wanted.filter((pair): pair is [string, string] => pair[1] !== undefined);
      const where = ['1', ...given.map(([column]) => `${column} = ?`)].join(' AND ');
      const sql = `SELECT n, id FROM runs WHERE ${where} ORDER BY n DESC LIMIT ?`;
      return this.#store.all<RunRow>(sql, ...given.map(([, value]) => value), Math.min(limit, 2 ** 31 - 1));
    });
    return rows.sort((a, b) => b.n - a.n).slice(0, limit);
  }

  /** The number of the newest entry of any run. */
  head(): number {
    return this.#store.all<{ n: number | null }>('SELECT max(n) AS n FROM entries')[0]?.n ?? 0;
  }

  /** The runs that have an entry in (from, to], in the order of their last one. */
  changed(from: number, to: number): string[] {
    const sql = `SELECT id FROM (SELECT run, max(n) AS last FROM entries NOT INDEXED WHERE n > ? AND n <= ? GROUP BY run)
                 JOIN runs ON runs.n = run ORDER BY last`;
    return this.#store.all<{ id: string }>(sql, from, to).map(({ id }) => id);
  }

  /** Removes the runs that had ended by `time`, and gives their ids. */
  prune(time: number): string[] {
    const old = 'status IN (SELECT value FROM json_each(?)) AND updated <= ?';
    return this.#store.transaction(() => {
      const head = this.head();
      this.#store.run(`DELETE FROM pieces WHERE run IN (SELECT n FROM runs WHERE ${old})`, ended, time);
      this.#store.run(`DELETE FROM entries WHERE run = 0 OR run IN (SELECT n FROM runs WHERE ${old})`, ended, time);
      // SQLite would give the newest numbers out again, and a reader who is past them would miss those entries.
      this.#store.run("INSERT OR IGNORE INTO entries (n, run, seq, facts) VALUES (?, 0, 0, '[]')", head);
      return this.#store.all<RunRow>(`DELETE FROM runs WHERE ${old} RETURNING id`, ended, time).map(({ id }) => id);
    });
  }
}
