/** Labelled requests, and registries of every size and kind cut from them. */
import { join } from 'node:path';
import { loadRegistry, registryOf } from '../../src/registry/load.ts';
import { locate } from '../../src/registry/place.ts';
import type { Agent } from '../../src/registry/schema.ts';
import { catalogOf } from '../../src/routing/catalog.ts';
import { decide } from '../../src/routing/decide.ts';
import type { Query } from '../../src/routing/scorer.ts';
import { readText } from '../../src/support/files.ts';
import { packaged } from '../../src/support/paths.ts';

export interface Case {
  /** The instruction, as reading hands it to the ranker. */
  text: string;
  /** Undefined when no agent fits. */
  agent: string | undefined;
}

export interface Suite {
  name: string;
  /** `whole` is the suite as published. */
  variant: string;
  agents: Agent[];
  cases: Case[];
}

const published = ['clinc150', 'banking77', 'metatool', 'skills'];

/** The cases that have at most one agent. */
async function casesOf(file: string, agents: Agent[]): Promise<Case[]> {
  const catalog = await catalogOf({ ...registryOf([], { semantic: false }), agents }, '');
  // Every query gets the ranking of an empty one, so that the cases do not depend on the last fit.
  const nothing = catalog.ranker.byWords({ text: '' });
  const cases: Case[] = [];
  for (const line of readText(file).trim().split('\n')) {
    const { request, expect } = JSON.parse(line) as { request: string; expect: string[] };
    const asked: string[] = [];
    const rank = async (query: Query) => {
      asked.push(query.text);
      return nothing;
    };
    const { outcome } = await decide({ ...catalog, ranker: { byWords: () => nothing, rank } }, request);
    if (expect.length < 2) cases.push({ text: (outcome !== 'plan' && asked[0]) || request, agent: expect[0] });
  }
  return cases;
}

export async function readSuites(data: string): Promise<Suite[]> {
  const suites: Suite[] = [];
  for (const name of published) {
    const { agents } = registryOf(JSON.parse(readText(join(data, 'routing', name, 'agents.json'))));
    suites.push({
      name,
      variant: 'whole',
      agents,
      cases: await casesOf(join(data, 'routing', name, 'dev.jsonl'), agents),
    });
  }
  const registry = await loadRegistry(locate({ cwd: data, agentsFile: packaged('agents.yaml'), env: { HOME: data } }));
  const files = [join(data, 'ten-agents', 'dev.jsonl'), packaged('test/routing/planning/fixtures/everyday.jsonl')];
  const cases = (await Promise.all(files.map((file) => casesOf(file, registry.agents)))).flat();
  return [...suites, { name: 'ten-agents', variant: 'whole', agents: registry.agents, cases }];
}

let seed = 1;

function shuffled<Item>(items: readonly Item[]): Item[] {
  const keyed = items.map((item) => {
    seed = (seed * 48271) % 2147483647;
    return { item, key: seed };
  });
  return keyed.sort((first, second) => first.key - second.key).map(({ item }) => item);
}

/** Requests for absent agents, as a share of the rest: the fewer the agents, the more there is that none can do. */
const strayShare = (size: number): number => 0.1 + 1.2 / (size + 1);
const casesForEachSize = 900;

function cutDown(suite: Suite, size: number, bareShare: number): Suite {
  const agents = shuffled(suite.agents)
    .slice(0, size)
    .map((agent, at) =>
      at < bareShare * size
        ? { ...agent, examples: [], useWhen: [], triggers: agent.triggers.slice(0, at % 3) }
        : agent,
    );
  const names = new Set(agents.map(({ name }) => name));
  const own = suite.cases.filter(({ agent }) => names.has(agent ?? ''));
  const strays = shuffled(suite.cases.filter(({ agent }) => !names.has(agent ?? '')))
    .slice(0, Math.floor(own.length * strayShare(size) + (seed % 100) / 100))
    .map(({ text }) => ({ text, agent: undefined }));
  return { name: suite.name, variant: `${size} agents`, agents, cases: [...own, ...strays] };
}

/** Random small registries from a suite, in some of which all or half of the agents keep little but a description. */
export function variantsOf(suite: Suite): Suite[] {
  return [2, 5, 12, 40]
    .filter((size) => size < suite.agents.length)
    .flatMap((size) => {
      const count = Math.ceil((casesForEachSize * suite.agents.length) / (size * suite.cases.length));
      return Array.from({ length: count }, (_, at) => cutDown(suite, size, [0, 1, 0, 0.5][at % 4]!));
    });
}
