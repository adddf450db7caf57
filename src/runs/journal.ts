/** The facts of every run, in order. An entry is one commit: the facts that were stored together. */
import { crc32 } from 'node:zlib';
import type { Fact, Proposal } from '../../machines/facts.ts';
import type { Status } from '../../machines/values.ts';
import type { RunFilter } from './api.ts';
import type { Store } from './store.ts';

export interface Entry {
  /** Counted from 1 in each run. Only one writer can take a number, which is how races are settled. */
  seq: number;
  /** Who drives the run from this entry on. */
  owner: string | null;
  /** Only the first may carry a step's output. */
  facts: Fact[];
}

/** A run's row. Its status is a copy, kept so that runs can be listed without replaying them. */
export interface RunRow {
  n: number;
  id: string;
}

interface EntryRow extends Omit<Entry, 'facts'> {
  facts: string;
  facts_sum: number;
  output?: Uint8Array | null;
  output_sum?: number | null;
}

const sumOf = (data: unknown) => (typeof data === 'string' || ArrayBuffer.isView(data) ? crc32(data as string) : null);

const longestInline = 512;

const ended = JSON.stringify(['completed', 'partial', 'aborted', 'rejected', 'no-match'] satisfies Status[]);
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export class Journal {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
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
      this.#insert(Number(lastInsertRowid), entry);
      return Number(lastInsertRowid);
    });
  }

  /** Stores an entry, synced to disk. False when another process has taken its number. */
  append(run: number, entry: Entry, newStatus?: Status): boolean {
    if (!newStatus) return this.#insert(run, entry);
    return this.#store.transaction(() => {
      if (!this.#insert(run, entry)) return false;
      this.#store.run('UPDATE runs SET status = ?, updated = ? WHERE n = ?', newStatus, Date.now(), run);
      return true;
    });
  }

  /** A long output has a column of its own, so that it is neither escaped nor read when runs are only listed. */
  #insert(run: number, { seq, owner, facts }: Entry): boolean {
    const [first] = facts;
    let output: string | undefined;
    let rest = facts;
    if (first?.type === 'step.finished' && (first.result.output?.length ?? 0) > longestInline) {
      output = first.result.output;
      const result = Object.assign({}, first.result, { output: undefined });
      rest = facts.with(0, Object.assign({}, first, { result }));
    }
    const json = JSON.stringify(rest);
    const bytes = output ? Buffer.from(output) : null;
    const { changes } = this.#store.run(
      `INSERT INTO entries (run, seq, owner, facts, facts_sum, output_sum, output) VALUES (?, ?, ?, ?, ?, ?, ?)
       ON CONFLICT DO NOTHING`,
      run,
      seq,
      owner,
      json,
      sumOf(json),
      sumOf(bytes),
      bytes,
    );
    return changes === 1;
  }

  /** SQLite does not notice damage inside a row, and a changed task or agent must never be run. */
  entries(run: number, afterSeq: number, withOutputs = true): Entry[] {
    const columns = `seq, owner, facts, facts_sum${withOutputs ? ', output_sum, output' : ''}`;
    const sql = `SELECT ${columns} FROM entries WHERE run = ? AND seq > ? ORDER BY seq`;
    return this.#store.all<EntryRow>(sql, run, afterSeq).map((row) =>
      this.#store.guard(() => {
        const { seq, owner, output } = row;
        if (sumOf(row.facts) !== row.facts_sum || sumOf(output) !== (row.output_sum ?? null)) {
          throw new Error('an entry does not match its checksum');
        }
        const facts: Fact[] = JSON.parse(row.facts);
        const result = facts[0]?.type === 'step.finished' ? facts[0].result : undefined;
        if (result && output) result.output = decoder.decode(output);
        if (result && !withOutputs) result.output = undefined;
        return { seq, owner, facts };
      }),
    );
  }

  find(id: string): RunRow | undefined {
    return typeof id !== 'string' || id.includes('\0')
      ? undefined
      : this.#store.all<RunRow>('SELECT n, id FROM runs WHERE id = ?', id)[0];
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
      this.#store.run(`DELETE FROM entries WHERE run = 0 OR run IN (SELECT n FROM runs WHERE ${old})`, ended, time);
      // SQLite would give the newest numbers out again, and a reader who is past them would miss those entries.
      this.#store.run("INSERT OR IGNORE INTO entries (n, run, seq, facts) VALUES (?, 0, 0, '[]')", head);
      return this.#store.all<RunRow>(`DELETE FROM runs WHERE ${old} RETURNING id`, ended, time).map(({ id }) => id);
    });
  }
}
