import { dirname } from 'node:path';
import { RouteslipError } from '../support/errors.ts';
import { limits } from '../support/limits.ts';
import { capabilitiesOf } from './capabilities.ts';
import { Document } from './document.ts';
import type { Fault } from './faults.ts';
import { didYouMean, findName } from './names.ts';
import type { Place } from './place.ts';
import { type Agent, AgentsFile, FileEntry, type Settings } from './schema.ts';

/** What an agents.yaml says, with `${configDir}` and the top-level `run` filled in. A missing description is empty. */
export interface Configured {
  document: Document;
  agents: Agent[];
  settings: Settings;
}

/** `preferences` stand in for the settings that the file leaves out, and for all of the packaged file's. */
export function readAgentsFile(place: Place, preferences: Partial<Settings>): Configured {
  const file = place.agentsFile;
  const document = new Document(file);
  const listed = (document.raw as { agents?: unknown }).agents;
  if (Array.isArray(listed)) checkAgentCount(listed.length, file);
  if (Array.isArray(document.raw)) throw document.error([{ path: [], message: 'is a list. Put "agents:" above it.' }]);
  document.sift('agents', FileEntry);

  const { $schema, agents: specs, run: shared = [], arbiter, ...rest } = document.as(AgentsFile);
  const filled = <T>(value: T): T => withConfigDir(value, dirname(file)) as T;
  const agents = specs.map(
    (spec): Agent => ({
      ...spec,
      description: spec.description ?? '',
      ...(spec.check && { check: filled(spec.check) }),
      ...(spec.instructions && { instructions: filled(spec.instructions) }),
      allow: filled(spec.allow),
      run: filled([spec.run ?? (spec.description ? shared : [])].flat()),
      kind: 'agent',
      origin: place.packaged ? 'packaged' : 'configured',
      capabilities: capabilitiesOf({ description: '', ...spec }),
      file,
    }),
  );
  const repeats = repeatedNames(agents, (at) => document.lineOf(['agents', at]));
  if (repeats.length > 0) throw document.error(repeats);
  const unset = Object.entries(preferences).filter(
    ([key]) => place.packaged || !Object.hasOwn(document.raw as object, key),
  );
  return {
    document,
    agents,
    settings: { ...rest, ...Object.fromEntries(unset), ...(arbiter && { arbiter: filled(arbiter) }) },
  };
}

export function checkAgentCount(count: number, where: string): void {
  if (count <= limits.agents) return;
  const limit = limits.agents.toLocaleString('en');
  throw new RouteslipError('limit', `${where}: ${count} agents are over the limit of ${limit}. Remove some.`);
}

/** The first name that is used twice, if any is. */
export function repeatedNames(agents: readonly Agent[], lineOf?: (at: number) => number | undefined): Fault[] {
  const seen = new Map<string, number>();
  for (const [at, { name }] of agents.entries()) {
    const first = seen.get(name);
    if (first !== undefined) {
      const line = lineOf?.(first);
      const where = line ? `on line ${line}` : `as agents[${first}]`;
      const message = `is a duplicate: ${JSON.stringify(name)} is already defined ${where}. Rename one.`;
      return [{ path: ['agents', at, 'name'], message }];
    }
    seen.set(name, at);
  }
  return [];
}

/** The settings with `fallback` spelt as its agent is. `refuse` makes the error for one that names no agent. */
export function withFallback(
  settings: Settings,
  agents: readonly Agent[],
  refuse: (faults: Fault[]) => Error,
): Settings {
  if (settings.fallback === undefined) return settings;
  const names = agents.map(({ name }) => name);
  const fallback = findName(names, settings.fallback);
  if (fallback !== undefined) return { ...settings, fallback };
  const message = `is ${JSON.stringify(settings.fallback)}, which names no agent.${didYouMean(names, settings.fallback)}`;
  throw refuse([{ path: ['fallback'], message }]);
}

function withConfigDir(value: unknown, folder: string): unknown {
  if (typeof value === 'string') return value.split('${configDir}').join(folder);
  if (Array.isArray(value)) return value.map((item) => withConfigDir(item, folder));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withConfigDir(item, folder)]));
}
