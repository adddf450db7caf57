/** The hook's input and output by plain system calls: setting up Node's streams would take longer than routing. */
import { readSync, writeSync } from 'node:fs';
import { limits } from '../../support/limits.ts';

/** Milliseconds that the host has to send the event, and again to take the answer. */
const PATIENCE = 1000;
/** JSON may spell one byte of a prompt with six characters. */
const LONGEST_EVENT = limits.requestBytes * 7;
const PIECE = 64 * 1024;

type PipeBinding = { binding(name: 'pipe_wrap'): { Pipe: new (type: number) => { open(descriptor: number): number } } };

/** Makes a read of an empty stdin fail at once, since nothing can interrupt one that waits. */
function stopBlocking(): void {
  try {
    const { Pipe } = (process as unknown as PipeBinding).binding('pipe_wrap');
    new Pipe(0).open(0);
  } catch {
    // The public way has the same effect, but loads the streams.
    void process.stdin;
  }
}

/** Repeats a system call while it would block. Undefined once the deadline has passed. */
function patiently(deadline: number, call: () => number): number | undefined {
  while (Date.now() < deadline) {
    try {
      return call();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
  return undefined;
}

function parsed(pieces: Buffer[]): unknown {
  try {
    return JSON.parse(Buffer.concat(pieces).toString().trim());
  } catch {
    return undefined;
  }
}

/** The JSON object on stdin, as soon as it is whole. Undefined for any other input, or one too long or too late. */
export function readEvent(): unknown {
  stopBlocking();
  const deadline = Date.now() + PATIENCE;
  const pieces: Buffer[] = [];
  for (let size = 0; size <= LONGEST_EVENT; ) {
    const piece = Buffer.allocUnsafeSlow(PIECE);
    const length = patiently(deadline, () => readSync(0, piece, 0, PIECE, null));
    if (!length) return parsed(pieces);
    pieces.push(piece.subarray(0, length));
    size += length;
    const mayBeWhole = length < PIECE && /}\s*$/.test(piece.toString('latin1', Math.max(0, length - 4), length));
    const event = mayBeWhole ? parsed(pieces) : undefined;
    if (event) return event;
  }
  return undefined;
}

export function writeAnswer(answer: object): void {
  const bytes = Buffer.from(`${JSON.stringify(answer)}\n`);
  const deadline = Date.now() + PATIENCE;
  for (let at = 0; at < bytes.length; ) at += patiently(deadline, () => writeSync(1, bytes, at)) ?? bytes.length;
}
