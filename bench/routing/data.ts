import { join } from 'node:path';
import type { Router } from '../../src/index.ts';
import type { Case } from '../../src/routing/evaluate.ts';
import { readText } from '../../src/support/files.ts';
import { packaged } from '../../src/support/paths.ts';

export interface SuiteAgent {
  name: string;
  description: string;
  examples?: string[];
}

export const suites = ['clinc150', 'banking77', 'metatool', 'skills'];

export const linesOf = <Line>(file: string): Line[] =>
  readText(file)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

export const agentsOf = (data: string, suite: string): SuiteAgent[] =>
  JSON.parse(readText(join(data, 'routing', suite, 'agents.json')));

export const casesOf = (folder: string): Case[] =>
  linesOf<Case>(join(folder, 'dev.jsonl')).map((one, at) => ({ ...one, line: at + 1 }));

/** At most `count` items, evenly spaced. */
export const sampleOf = <Item>(items: Item[], count: number): Item[] =>
  items.length <= count
    ? items
    : Array.from({ length: count }, (_, at) => items[Math.floor((at * items.length) / count)]!);

/** The built library's router, seeing nothing of this user's. With no `agents`, it has the packaged ones. */
export async function builtRouter(state: string, empty: string, agents?: SuiteAgent[]): Promise<Router> {
  const library: typeof import('../../src/index.ts') = await import(
    new URL('../../dist/lib/index.js', import.meta.url).href
  );
  const env = { HOME: empty, ROUTESLIP_HOME: state };
  return library.createRouter({ agents: agents ?? packaged('agents.yaml'), cwd: empty, env });
}
