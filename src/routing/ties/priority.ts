import type { Agent } from '../../registry/schema.ts';

/** How early a list of plugins and agents names this one; 0 when it does not. */
export function meritIn(order: readonly string[], { name, plugin }: Agent): number {
  const names = [name.toLowerCase(), plugin?.toLowerCase()];
  const at = order.findIndex((entry) => names.includes(entry.toLowerCase().replace(/@[^@]*$/, '')));
  return at < 0 ? 0 : order.length - at;
}
