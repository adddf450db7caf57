/** What people write in place of the right type, and what they mean by it. */
import type { Fault } from './faults.ts';

type Holder = Record<PropertyKey, unknown>;

/** For each key, what shows that one string is several items run together. A comma does, unless listed here. */
const SEPARATORS = new Map<PropertyKey | undefined, RegExp | undefined>([
  ['command', /\s/],
  ['check', /\s/],
  ['args', /\s/],
  ['acp', /\s/],
  ['examples', undefined],
  ['counterExamples', undefined],
]);

/**
 * Repairs the value that `fault` is about, in place, and says whether it did. Where the meaning is in doubt it adds
 * advice to the fault instead. `written` gives a scalar's own text, so that `1.10` does not become "1.1".
 */
export function mend(root: unknown, fault: Fault, written: () => string | undefined): boolean {
  const key = fault.path.at(-1);
  const holder = fault.path.slice(0, -1).reduce<unknown>((value, step) => (value as Holder | undefined)?.[step], root);
  if (key === undefined || typeof holder !== 'object' || holder === null || !fault.expected) return false;
  const value = (holder as Holder)[key];
  const isRunner = ['run', 'arbiter'].includes(String(fault.path.findLast((step) => typeof step === 'string')));
  if (value === null && !Array.isArray(holder)) {
    // `claude:` with nothing after it still names the runner.
    return fault.expected === 'object' && !isRunner
      ? Reflect.set(holder, key, {})
      : Reflect.deleteProperty(holder, key);
  }

  const meant = meaningOf(value, fault, written);
  if (meant !== undefined) return Reflect.set(holder, key, meant);
  if (isRunner) fault.message += ' Write a runner, as in { claude: {} } or { command: [npm, test] }.';
  if (fault.expected === 'array' && typeof value === 'string') {
    const items = value.split(SEPARATORS.get(key) ?? ',', 8).map((item) => item.trim());
    fault.message += ` Write each item by itself, as in ${JSON.stringify(items.filter(Boolean))}.`;
  }
  if (fault.expected === 'string' && value instanceof Object) {
    fault.message += ' Put quotes around text that holds ": " or starts with a bracket.';
  }
  return false;
}

function meaningOf(value: unknown, { path, expected }: Fault, written: () => string | undefined): unknown {
  if (expected === 'string' && (typeof value === 'number' || typeof value === 'boolean')) {
    return written() ?? String(value);
  }
  if (expected === 'array' && (typeof value === 'number' || typeof value === 'boolean')) return [value];
  if (typeof value !== 'string') return undefined;
  if (expected === 'number') return /^\d+(\.\d+)?$/.test(value) ? Number(value) : undefined;
  if (expected === 'boolean') {
    return /^(true|false|yes|no|on|off)$/i.test(value) ? /^(true|yes|on)$/i.test(value) : undefined;
  }
  if (expected !== 'array') return undefined;
  const separator = SEPARATORS.has(path.at(-1)) ? SEPARATORS.get(path.at(-1)) : /,/;
  return separator?.test(value) || value.trim().includes('\n') ? undefined : [value];
}
