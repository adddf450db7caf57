/** Opens the SQLite file, and words its failures. */
import { closeSync, openSync } from 'node:fs';
import { dirname } from 'node:path';
import { DatabaseSync, type DatabaseSyncInstance } from '@photostructure/sqlite';
import { messageOf, RouteslipError } from '../support/errors.ts';
import { makePrivateFolder } from '../support/files.ts';

const applicationId = 0x52534c50;

/**
 * Each takes a store from one format to the next. Add one whenever the tables or the shape of a fact change.
 * Free text is stored as JSON or as bytes, because the driver cuts TEXT at the first NUL.
 */
const migrations = [
  `CREATE TABLE runs (
    n INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, session TEXT NOT NULL, key TEXT,
    status TEXT NOT NULL, updated INTEGER NOT NULL
  );
  CREATE INDEX runs_by_session ON runs (session);
  CREATE INDEX runs_by_status ON runs (status);
  CREATE UNIQUE INDEX runs_by_key ON runs (key) WHERE key IS NOT NULL;
  CREATE TABLE entries (
    n INTEGER PRIMARY KEY, run INTEGER NOT NULL, seq INTEGER NOT NULL, owner TEXT, facts TEXT NOT NULL,
    facts_sum INTEGER, UNIQUE (run, seq)
  );
  CREATE TABLE pieces (
    n INTEGER PRIMARY KEY, run INTEGER NOT NULL, seq INTEGER NOT NULL, slot INTEGER NOT NULL,
    start INTEGER NOT NULL, length INTEGER NOT NULL, sum INTEGER NOT NULL, bytes BLOB NOT NULL,
    UNIQUE (run, seq, slot, start)
  );
  CREATE TABLE lessons (n INTEGER PRIMARY KEY, session TEXT NOT NULL, fact TEXT NOT NULL);
  CREATE INDEX lessons_by_session ON lessons (session);
  PRAGMA application_id = ${applicationId};`,
];
const format = migrations.length;

const damage = 'It is damaged and was left as it is. Move it aside to start a new one.';

const advice: [RegExp, string][] = [
  [/full|ENOSPC|EDQUOT|I\/O error/, 'Check that the disk has space; what was stored before is intact.'],
  [
    /readonly|EROFS|EACCES|EEXIST|ENOTDIR|unable to open/,
    'Make it and its folder writable, or set ROUTESLIP_HOME to another folder.',
  ],
  [/malformed|not a database|JSON|no such (column|table)/, damage],
  [/locked/, 'Another process has held it for too long. Try again.'],
];

type Statement = ReturnType<DatabaseSyncInstance['prepare']>;
type Value = string | number | Uint8Array | null;

export class Store {
  readonly path: string;
  readonly #database: DatabaseSyncInstance;
  readonly #statements = new Map<string, Statement>();
  #written = false;
  #closed = false;

  constructor(path: string) {
    this.path = path;
    this.#database = this.guard(() => {
      if (path !== ':memory:') createPrivately(path);
      return new DatabaseSync(path, { timeout: 20_000 });
    });
    try {
      this.guard(() => this.#prepare());
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** The file's format, or 0 while it is empty. One that this version cannot read is refused before anything is written to it. */
  #format(): number {
    const [found] = this.all<{ version: number; application: number; objects: number }>(
      `SELECT user_version AS version, application_id AS application, (SELECT count(*) FROM sqlite_schema) AS objects
       FROM pragma_user_version, pragma_application_id`,
    );
    if (found && found.version > format) {
      const versions = `format ${found.version}; this version reads up to ${format}`;
      throw new RouteslipError('store', `${this.path} was written by a newer routeslip (${versions}). Upgrade.`);
    }
    if (found?.application === applicationId) return found.version;
    if (found?.objects === 0) return 0;
    throw new RouteslipError('store', `${this.path} is another program's database. Choose another file.`);
  }

  #prepare(): void {
    const found = this.#format();
    this.#database.exec('PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA journal_size_limit = 8388608');
    if (found === format) return;
    if (found === 0) this.#useWriteAheadLog();
    this.transaction(() => {
      this.#database.exec(`${migrations.slice(this.#format()).join('')} PRAGMA user_version = ${format}`);
    });
  }

  /** SQLite does not wait for this lock, and several processes may be creating the store at once. */
  #useWriteAheadLog(): void {
    for (let tries = 1; ; tries++) {
      try {
        this.#database.exec('PRAGMA journal_mode = WAL');
        return;
      } catch (error) {
        if (tries === 500 || !/locked/.test(messageOf(error))) throw error;
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
      }
    }
  }

  #statement(sql: string): Statement {
    let statement = this.#statements.get(sql);
    if (!statement) {
      statement = this.#database.prepare(sql);
      this.#statements.set(sql, statement);
    }
    return statement;
  }

  /** Turns whatever goes wrong in `work` into an error that names the store and the fix. */
  guard<T>(work: () => T): T {
    try {
      return work();
    } catch (cause) {
      if (cause instanceof RouteslipError) throw cause;
      if (this.#closed) throw new RouteslipError('usage', 'The coordinator is closed.', { cause });
      const fix = advice.find(([pattern]) => pattern.test(messageOf(cause)))?.[1] ?? '';
      throw this.#failure(messageOf(cause), fix, { cause });
    }
  }

  /** Reports damage that SQLite itself cannot see. */
  damaged(fault: string): never {
    throw this.#failure(fault, damage);
  }

  #failure(fault: string, fix: string, options?: ErrorOptions): RouteslipError {
    return new RouteslipError('store', `Cannot use the store ${this.path}: ${fault}. ${fix}`, options);
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.guard(() => this.#statement(sql).all(...values) as Row[]);
  }

  run(sql: string, ...values: Value[]): { changes: number | bigint; lastInsertRowid: number | bigint } {
    this.#written = true;
    return this.guard(() => this.#statement(sql).run(...values));
  }

  /** Unlike `run`, it builds no result, which would cost more than these statements do. */
  #command(sql: string): void {
    this.#written = true;
    this.guard(() => this.#statement(sql).get());
  }

  transaction<T>(work: () => T): T {
    this.#command('BEGIN IMMEDIATE');
    try {
      const result = work();
      this.#command('COMMIT');
      return result;
    } catch (error) {
      if (this.#database.isTransaction) this.#command('ROLLBACK');
      throw error;
    }
  }

  close(): void {
    try {
      // The driver lets go of the file only once its statements are collected, so the log is folded in now.
      if (this.#written) this.#database.exec('PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)');
    } catch {
      // The log stays, and whoever opens the store next reads it.
    }
    this.#closed = true;
    this.#statements.clear();
    this.#database.close();
  }
}

/** SQLite gives its log the mode of the main file. An existing file is not opened: closing it would drop our locks. */
function createPrivately(path: string): void {
  makePrivateFolder(dirname(path));
  try {
    closeSync(openSync(path, 'wx', 0o600));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
}
