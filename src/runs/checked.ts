import type * as z from 'zod';
import { RouteslipError } from '../support/errors.ts';

/** A caller's value, parsed; or an error that names each field at fault. */
export function checked<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const faults = result.error.issues.slice(0, 5).map(({ path, message }) => {
    return path.length > 0 ? `${path.join('.')}: ${message}` : message;
  });
  throw new RouteslipError('usage', faults.join('; '));
}
