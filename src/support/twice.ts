/**
 * Notices damage to a cache by storing it twice. Comparing the copies is native work, where a checksum in JavaScript, or
 * loading node:crypto for one, would take a good part of a short command's time.
 */
import { readSync } from 'node:fs';

const PIECE = 64 * 1024;

/** The `length` bytes at `start` of an open file, if the next `length` bytes are the same. They are 8-aligned. */
export function readTwice(descriptor: number, start: number, length: number): Buffer | undefined {
  const bytes = Buffer.allocUnsafeSlow(length);
  if (readSync(descriptor, bytes, 0, length, start) !== length) return undefined;
  const piece = Buffer.allocUnsafeSlow(PIECE);
  for (let at = 0; at < length; at += PIECE) {
    const size = Math.min(PIECE, length - at);
    const isWhole = readSync(descriptor, piece, 0, size, start + length + at) === size;
    if (!isWhole || piece.compare(bytes, at, at + size, 0, size) !== 0) return undefined;
  }
  return bytes;
}
