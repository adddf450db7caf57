/** Agents' sketches by their text, in one file that every project shares: most see the same installed skills. */
import { readFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';
import { writeAtomically } from '../../support/files.ts';
import type { Sketch } from './sketch.ts';

export type Sketches = Map<string, Sketch>;

/** Raise it when the same text and model would give another sketch. */
const format = 1;
/** How many sketches are kept besides those of the registry in hand. */
const spare = 5000;

/** Empty unless the file is whole and was written for the model with this checksum. */
export function readSketches(file: string, model: number): Sketches {
  try {
    const bytes = readFileSync(file);
    const body = bytes.subarray(4);
    if (bytes.readUInt32LE() === crc32(body, (model ^ format) >>> 0)) return deserialize(body);
  } catch {
    // Whatever cannot be read is embedded again.
  }
  return new Map();
}

/** Puts `sketches` first, and drops the oldest of the others. */
export function keepSketches(file: string, model: number, sketches: Sketches): void {
  const others = [...readSketches(file, model)].filter(([text]) => !sketches.has(text)).slice(0, spare);
  const body = serialize(new Map([...sketches, ...others]));
  const head = Buffer.alloc(4);
  head.writeUInt32LE(crc32(body, (model ^ format) >>> 0));
  try {
    writeAtomically(file, Buffer.concat([head, body]));
  } catch {
    // A state folder that is full or read-only costs time, not results.
  }
}
