/** Reads what a CLI prints. Its shapes change between versions, so a missing or mistyped field is never an error. */
import { limits } from '../../support/limits.ts';
import { overLimit } from '../runner.ts';

export function at(value: unknown, ...path: string[]): unknown {
  let found = value;
  for (const key of path) found = typeof found === 'object' && found !== null ? Reflect.get(found, key) : undefined;
  return found;
}

export function textAt(value: unknown, ...path: string[]): string | undefined {
  const found = at(value, ...path);
  return typeof found === 'string' ? found : undefined;
}

/** A count or a price. */
export function amountAt(value: unknown, ...path: string[]): number | undefined {
  const found = at(value, ...path);
  return typeof found === 'number' && Number.isFinite(found) && found >= 0 ? found : undefined;
}

export function listAt(value: unknown, ...path: string[]): unknown[] {
  const found = at(value, ...path);
  return Array.isArray(found) ? found : [];
}

export function parsedObject(text: string): object | undefined {
  try {
    return text.trimStart().startsWith('{') ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/** An event may hold the whole answer, which JSON escapes make longer. */
const longestLine = 2 * limits.outputBytes;

/** Turns text that comes in pieces into whole lines. It keeps one line at a time, as event streams can be vast. */
export class LineSplitter {
  #open = '';

  push(piece: string): string[] {
    const lines = piece.split('\n');
    lines[0] = this.#open + lines[0];
    this.#open = lines.pop() ?? '';
    if (this.#open.length > longestLine) throw overLimit('The agent');
    return lines;
  }
}
