/**
 * The index on disk: a header, then two parts in a row, so that routing reads only the first and damage to the second
 * costs nothing. Each part is there twice, which is how damage is noticed.
 */
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { stampOf } from '../../registry/fingerprint.ts';
import { type Place, registryKey } from '../../registry/place.ts';
import { writeAtomically } from '../../support/files.ts';
import { fileKey, packaged } from '../../support/paths.ts';
import { readTwice } from '../../support/twice.ts';

const order = ['core', 'memo'] as const;
type Parts = Record<(typeof order)[number], Uint8Array>;

/** The mark of the build that wrote it, then each part's length. */
const headerWords = 2 + order.length;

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
  read<Value>(part: keyof Parts, decode: (bytes: Uint8Array) => Value): Value | undefined {
    let file: number | undefined;
    try {
      file = openSync(this.path, 'r');
      const header = new Uint32Array(headerWords);
      readSync(file, header, 0, header.byteLength, 0);
      if (this.#mark.some((half, at) => half !== header[at])) return undefined;
      const entry = 2 + order.indexOf(part);
      const length = header[entry]!;
      let start = header.byteLength;
      for (let before = 2; before < entry; before++) start += 2 * header[before]!;
      if (length === 0 || start + length > fstatSync(file).size) return undefined;
      const bytes = readTwice(file, start, length);
      // Both copies may be damaged alike, as when a crash leaves a file of zeros. Then decoding throws.
      return bytes && decode(bytes);
    } catch {
      return undefined;
    } finally {
      if (file !== undefined) closeSync(file);
    }
  }

  write(parts: Parts): void {
    const contents = order.map((part) => parts[part]);
    const header = Uint32Array.of(...this.#mark, ...contents.map(({ length }) => length));
    const copies = contents.flatMap((content) => [content, content]);
    writeAtomically(this.path, Buffer.concat([new Uint8Array(header.buffer), ...copies]));
  }
}
