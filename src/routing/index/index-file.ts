/**
 * The index on disk: a header, then two parts in a row, each with its length and checksum, so that routing reads only the first and
 * damage to the second costs nothing.
 */
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { stampOf } from '../../registry/fingerprint.ts';
import { type Place, registryKey } from '../../registry/place.ts';
import { writeAtomically } from '../../support/files.ts';
import { fileKey, packaged } from '../../support/paths.ts';
import { aligned } from './pack.ts';

const order = ['core', 'memo'] as const;
type Parts = Record<(typeof order)[number], Uint8Array>;

/** The mark of the build that wrote it, then a length and a checksum for each part. */
const headerWords = 2 + 2 * order.length;

/** Notices any change to one word, and all but one in four billion of the rest. `bytes` must be 8-aligned. */
function checksum(bytes: Uint8Array): number {
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >>> 2);
  let sum = bytes.length;
  for (let at = 0; at < words.length; at++) sum = Math.imul(((sum << 5) | (sum >>> 27)) ^ words[at]!, 0x01000193);
  for (let at = words.length * 4; at < bytes.length; at++) sum = Math.imul(sum ^ bytes[at]!, 0x01000193);
  return sum >>> 0;
}

export class IndexFile {
  readonly path: string;
  /** Whose index it is. The file's name is only a hash of this. */
  readonly key: string;
  /** Changes with each install or build of routeslip, whose tables may be laid out or weighed in a new way. */
  readonly #mark: number[];

  constructor(place: Place) {
    const program = [packaged('package.json'), packaged('dist/cli/routeslip.cjs')];
    this.key = `${registryKey(place)}\0${program[0]}`;
    this.path = join(place.state, 'indexes', `${fileKey(this.key)}.index`);
    const mark = fileKey(program.map(stampOf).join());
    this.#mark = [mark.slice(0, 8), mark.slice(8)].map((half) => Number.parseInt(half, 16));
  }

  /** Undefined when the part is missing, damaged or another build's. */
  read(part: keyof Parts): Uint8Array | undefined {
    let file: number | undefined;
    try {
      file = openSync(this.path, 'r');
      const header = new Uint32Array(headerWords);
      readSync(file, header, 0, header.byteLength, 0);
      if (this.#mark.some((half, at) => half !== header[at])) return undefined;
      const entry = 2 + 2 * order.indexOf(part);
      const length = header[entry]!;
      let start = header.byteLength;
      for (let before = 2; before < entry; before += 2) start += aligned(header[before]!);
      if (length === 0 || start + length > fstatSync(file).size) return undefined;
      const bytes = Buffer.allocUnsafeSlow(length);
      const whole = readSync(file, bytes, 0, length, start) === length;
      return whole && checksum(bytes) === header[entry + 1] ? bytes : undefined;
    } catch {
      return undefined;
    } finally {
      if (file !== undefined) closeSync(file);
    }
  }

  write(parts: Parts): void {
    const contents = order.map((part) => parts[part]);
    let start = headerWords * 4;
    const bytes = new Uint8Array(contents.reduce((sum, { length }) => sum + aligned(length), start));
    const header = new Uint32Array(bytes.buffer, 0, headerWords);
    header.set(this.#mark);
    for (const [at, content] of contents.entries()) {
      bytes.set(content, start);
      header.set([content.length, checksum(bytes.subarray(start, start + content.length))], 2 + 2 * at);
      start += aligned(content.length);
    }
    writeAtomically(this.path, bytes);
  }
}
