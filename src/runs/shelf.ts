/** Keeps long texts in small pieces, so that storing one makes no whole copy of it and a part can be read alone. */
import { crc32 } from 'node:zlib';
import { RouteslipError } from '../support/errors.ts';
import { piecesOf } from '../support/pieces.ts';
import type { Store } from './store.ts';
import type { StoredText } from './text.ts';

/** Which text: the entry that it belongs to, and its place among that entry's long texts. */
export interface Address {
  run: number;
  seq: number;
  /** The entry's checksum. A piece's own starts from it, since a pruned run's numbers are given out again. */
  sum: number;
  slot: number;
}

/** `start` and `length` count characters, and `size` bytes. */
interface Piece {
  n: number;
  start: number;
  length: number;
  size: number;
}

const ofText = 'run = ?1 AND seq = ?2 AND slot = ?3';

const sumOf = (bytes: Uint8Array, seed: number) => crc32(bytes, seed >>> 0);

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export class Shelf {
  readonly #store: Store;
  #scratch = Buffer.alloc(0);

  constructor(store: Store) {
    this.#store = store;
  }

  /** Call it in the transaction that stores the entry. */
  put({ run, seq, sum, slot }: Address, text: string): void {
    const sql = 'INSERT INTO pieces (run, seq, slot, start, length, sum, bytes) VALUES (?, ?, ?, ?, ?, ?, ?)';
    let start = 0;
    for (const piece of piecesOf(text)) {
      if (this.#scratch.length < 3 * piece.length) this.#scratch = Buffer.allocUnsafe(3 * piece.length);
      const bytes = this.#scratch.subarray(0, this.#scratch.write(piece));
      this.#store.run(sql, run, seq, slot, start, piece.length, sumOf(bytes, sum + start), bytes);
      start += piece.length;
    }
  }

  /** Reads nothing yet. */
  text(address: Address, length: number): StoredText {
    return {
      length,
      slice: (start, end = length) => this.#slice(address, start, Math.min(end, length)),
      bytes: () => this.#bytes(address, length),
    };
  }

  #slice(address: Address, start: number, end: number): string {
    if (start >= end) return '';
    const pieces = this.#covering(address, start, end);
    const bytes = Buffer.allocUnsafe(pieces.reduce((sum, { size }) => sum + size, 0));
    let filled = 0;
    for (const piece of pieces) {
      bytes.set(this.#bytesOf(address, piece), filled);
      filled += piece.size;
    }
    const first = pieces[0]?.start ?? 0;
    return decoder.decode(bytes).slice(start - first, end - first);
  }

  *#bytes(address: Address, length: number): Generator<Uint8Array> {
    for (const piece of this.#covering(address, 0, length)) yield this.#bytesOf(address, piece);
  }

  /** The pieces that hold these characters, without their bytes. */
  #covering(address: Address, start: number, end: number): Piece[] {
    const sql = `SELECT n, start, length, length(bytes) AS size FROM pieces WHERE ${ofText} AND start < ?5
                 AND start >= (SELECT max(start) FROM pieces WHERE ${ofText} AND start <= ?4) ORDER BY start`;
    const pieces = this.#store.all<Piece>(sql, address.run, address.seq, address.slot, start, end);
    let reached = pieces[0]?.start ?? 0;
    for (const piece of pieces) if (piece.start === reached) reached += piece.length;
    if (reached < end) this.#fail(address, 'a part of an output is missing');
    return pieces;
  }

  #bytesOf(address: Address, { n, start }: Piece): Uint8Array {
    const [row] = this.#store.all<{ sum: number; bytes: unknown }>('SELECT sum, bytes FROM pieces WHERE n = ?', n);
    if (row?.bytes instanceof Uint8Array && sumOf(row.bytes, address.sum + start) === row.sum) return row.bytes;
    return this.#fail(address, 'an output does not match its checksum');
  }

  #fail({ run, seq, sum }: Address, fault: string): never {
    const sql = 'SELECT 1 FROM entries WHERE run = ? AND seq = ? AND facts_sum = ?';
    if (this.#store.all(sql, run, seq, sum).length > 0) this.#store.damaged(fault);
    throw new RouteslipError('unknown', 'The run was pruned while its output was being read.');
  }
}
