import type * as z from 'zod';
import { RouteslipError } from '../support/errors.ts';

function plainly(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'invalid_type' && issue.expected === 'array') return 'must be a list';
  if (issue.code === 'too_small' && issue.minimum === 1 && issue.origin !== 'number') return 'must not be empty';
  return undefined;
}

/** A caller's value, parsed; or an error that names each field at fault. */
export function checked<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  // Parsing with a wording of our own is slower, so only a faulty value gets it.
  const { issues } = schema.safeParse(value, { error: plainly }).error ?? result.error;
  const faults = issues.slice(0, 5).map(({ path, message }) => {
    return path.length > 0 ? `${path.join('.')}: ${message}` : message;
  });
  throw new RouteslipError('usage', faults.join('; '));
}

/** A check that refuses any option but these. A misspelt `constraints` or `budget` would otherwise be dropped unseen. */
export function onlyOptions(...names: string[]): <Options extends object>(given: Options) => Options {
  const known = new Set(names);
  return (given) => {
    for (const name in given) {
      if (known.has(name) || given[name] === undefined) continue;
      throw new RouteslipError('usage', `There is no option "${name}". There are: ${names.join(', ')}.`);
    }
    return given;
  };
}
