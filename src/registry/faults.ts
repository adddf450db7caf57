/** Turns a schema's verdict into sentences for the person who wrote the file. */
import * as z from 'zod';
import { didYouMean } from './names.ts';
import type { Path } from './outline.ts';

export interface Fault {
  path: Path;
  /** Reads on from the path: "agents[0].name" + " is missing." */
  message: string;
  /** The type that was due, when the value has another. */
  expected?: string;
}

export type Verdict<T> = { value: T; faults?: undefined } | { faults: Fault[] };

const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a mapping of keys to values',
  record: 'a mapping of keys to values',
};

/** `path` is where the value stands in its file. */
export function judge<T>(schema: z.ZodType<T>, value: unknown, path: Path = []): Verdict<T> {
  const result = schema.safeParse(value, { error: wordingOf });
  if (result.success) return { value: result.data };
  const faults = faultsOf(result.error.issues, path);
  // A misspelt key is the cause of the missing one, so it is told first.
  return { faults: faults.sort((one, other) => Number(isMissing(one)) - Number(isMissing(other))) };
}

const MISSING = 'is missing.';
const isMissing = (fault: Fault): boolean => fault.message === MISSING;

function wordingOf(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type':
      if (issue.input === undefined) return MISSING;
      return `should be ${TYPE_NAMES[issue.expected] ?? issue.expected}, but is ${described(issue.input)}.`;
    case 'invalid_value': {
      const choices = issue.values.map(String);
      const hint = didYouMean(choices, String(issue.input));
      return `should be one of ${choices.join(', ')}, but is ${described(issue.input)}.${hint}`;
    }
    case 'unrecognized_keys': {
      const known = issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : [];
      return `is not a known key.${didYouMean(known, issue.keys[0] ?? '') || ` The keys here are: ${known.join(', ')}.`}`;
    }
    case 'too_small':
      if (issue.origin !== 'number') return Number(issue.minimum) === 1 ? 'is empty.' : undefined;
      return `should be ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}.`;
    case 'too_big':
      return issue.origin === 'number' ? `should be at most ${issue.maximum}.` : undefined;
    default:
      return undefined;
  }
}

function described(value: unknown): string {
  if (value === null || value === undefined) return 'empty';
  if (typeof value === 'object') return Array.isArray(value) ? 'a list' : 'a mapping';
  return typeof value === 'string' ? JSON.stringify(value.slice(0, 60)) : String(value).slice(0, 60);
}

function faultsOf(issues: readonly z.core.$ZodIssue[], above: Path): Fault[] {
  // Whatever else is said of a value of the wrong type only follows from that.
  const mistyped = new Set(issues.filter(({ code }) => code === 'invalid_type').map(({ path }) => path.join('\0')));
  return issues.flatMap((issue): Fault[] => {
    const path = [...above, ...issue.path];
    const { message } = issue;
    if (issue.code === 'invalid_type') return [{ path, message, expected: issue.expected }];
    if (mistyped.has(issue.path.join('\0'))) return [];
    if (issue.code === 'unrecognized_keys') return [{ path: [...path, issue.keys[0] ?? ''], message }];
    if (issue.code !== 'invalid_union' || issue.errors.length === 0) return [{ path, message }];
    const readings = issue.errors.map((branch) => faultsOf(branch, path));
    const farness = (faults: Fault[]) =>
      faults.some((fault) => fault.path.length === path.length) ? 1e9 : faults.length;
    return readings.reduce((best, reading) => (farness(reading) < farness(best) ? reading : best));
  });
}

/** "agents[2].run.timeout should be a number, but is "soon"." */
export function sentenceOf({ path, message }: Fault, whole: string): string {
  const steps = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key).slice(0, 60)}`));
  return `${steps.join('').replace(/^\./, '') || whole}${/^[A-Z]/.test(message) ? ':' : ''} ${message}`;
}
