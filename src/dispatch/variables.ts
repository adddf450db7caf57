/** `${NAME}` in a runner's settings, which keeps keys out of agents.yaml. */
import type { Env } from '../support/paths.ts';

const placeholder = /\$\{([A-Za-z_]\w*)\}/g;

/** What stands for a part of the step, not for a variable. */
export const stepParts = ['task', 'request', 'previous', 'packet'] as const;

/** The environment variables that any text within `settings` names. */
export function variablesIn(settings: unknown): string[] {
  const names = [...JSON.stringify(settings ?? '').matchAll(placeholder)].map(([, name = '']) => name);
  return names.filter((name) => !stepParts.some((part) => part === name));
}

/** Fills every text within `settings` in one pass, so that what is filled in is never itself expanded. */
export function fill<T>(settings: T, values: Env): T {
  if (typeof settings === 'string') return settings.replace(placeholder, (whole, name) => values[name] ?? whole) as T;
  if (Array.isArray(settings)) return settings.map((item) => fill(item, values)) as T;
  if (typeof settings !== 'object' || settings === null) return settings;
  return Object.fromEntries(Object.entries(settings).map(([key, item]) => [key, fill(item, values)])) as T;
}

export function missingVariables(names: readonly string[], env: Env): string | undefined {
  const missing = [...new Set(names)].filter((name) => !env[name]);
  if (missing.length === 0) return undefined;
  return `${missing.join(' and ')} ${missing.length > 1 ? 'are' : 'is'} not set`;
}
