/** Small questions that an answer may lead to. Each gives undefined when the person backs out. */
import { resolveName } from '../registry/names.ts';
import { RouteslipError } from '../support/errors.ts';
import { note } from './output.ts';
import type { Terminal } from './terminal.ts';
import { AGENTS_SHOWN, agentLines } from './views/decision.ts';

/** The agent that a name, or a number from `agentLines`, stands for. */
export function agentIn(names: readonly string[], typed: string): string {
  const listed = /^\d+$/.test(typed) ? names.slice(0, AGENTS_SHOWN)[Number(typed) - 1] : undefined;
  return listed ?? resolveName(names, typed);
}

export async function pickAgent(
  { coordinator, run, person, look }: Terminal,
  listed = false,
): Promise<string | undefined> {
  const catalog = await coordinator.catalog(run);
  if (!listed) note(agentLines(catalog, look));
  const typed = await person?.ask('Agent, by number or name: ');
  return typed ? agentIn(catalog.names, typed) : undefined;
}

/** A number from `first` to `last`. It is one key where one digit is enough. */
export async function pickNumber(
  { person }: Terminal,
  question: string,
  first: number,
  last: number,
): Promise<number | undefined> {
  if (first === last) return first;
  const numbers = Array.from({ length: last - first + 1 }, (_, at) => String(first + at));
  const typed = await person?.ask(`${question} (${first}-${last}) `, last < 10 ? numbers : []);
  if (!typed) return undefined;
  if (!numbers.includes(typed)) throw new RouteslipError('usage', `Give a number from ${first} to ${last}.`);
  return Number(typed);
}
