/**
 * V8's compiled form of the chunks that one command loads, kept in the state folder. V8 checks little more than a
 * source's length and may crash on damaged data, so all that it is given is checked here first.
 */
import { closeSync, fstatSync, openSync } from 'node:fs';
import { writeAtomically } from '../support/files.ts';
import { readTwice } from '../support/twice.ts';

export interface Compiled {
  /** Of the chunk's file when it was compiled. */
  stamp: number;
  data: Buffer;
}

type Directory = [name: string, stamp: number, length: number][];

/** Empty when the file is missing, damaged, or not private to this user. */
export function readCodeCache(file: string): Map<string, Compiled> {
  const chunks = new Map<string, Compiled>();
  try {
    const content = readPrivate(file);
    if (!content) return chunks;
    let at = content.indexOf('\n') + 1;
    for (const [name, stamp, length] of JSON.parse(content.toString('utf8', 0, at)) as Directory) {
      chunks.set(name, { stamp, data: content.subarray(at, at + length) });
      at += length;
    }
  } catch {
    chunks.clear();
  }
  return chunks;
}

export function writeCodeCache(file: string, chunks: Map<string, Compiled>): void {
  const directory: Directory = [...chunks].map(([name, { stamp, data }]) => [name, stamp, data.length]);
  const content = [Buffer.from(`${JSON.stringify(directory)}\n`), ...[...chunks.values()].map(({ data }) => data)];
  writeAtomically(file, Buffer.concat([...content, ...content]));
}

function readPrivate(file: string): Buffer | undefined {
  const descriptor = openSync(file, 'r');
  try {
    const { uid, mode, size } = fstatSync(descriptor);
    const isPrivate = !process.getuid || (uid === process.getuid() && (mode & 0o077) === 0);
    return isPrivate ? readTwice(descriptor, 0, size >>> 1) : undefined;
  } finally {
    closeSync(descriptor);
  }
}
