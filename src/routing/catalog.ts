/** The three ways to a Catalog. Only a rebuild loads the code that reads definitions and weighs terms. */
import type { Place } from '../registry/place.ts';
import type { Registry } from '../registry/registry.ts';
import { messageOf, RouteslipError } from '../support/errors.ts';
import type { Catalog } from './catalog-types.ts';
import type { Core, Heading } from './index/core.ts';
import { IndexFile, type Parts } from './index/index-file.ts';
import { bytesOf, pack, textOf, unpack } from './index/pack.ts';
import { viewOf } from './index/view.ts';

export interface OpenOptions {
  /** Read every definition again, whatever the index says. */
  force?: boolean;
  /** What to do with a rebuilt index. By default it is saved where that is possible, since routing works without. */
  save?: 'never' | 'or-fail';
}

const headingOf = (core: Core): Heading => JSON.parse(textOf(core.heading));

function save(file: IndexFile, parts: () => Parts, options: OpenOptions): void {
  try {
    if (options.save !== 'never') file.write(parts());
  } catch (cause) {
    if (options.save !== 'or-fail') return;
    const message = `The index cannot be saved: ${messageOf(cause)}. Set ROUTESLIP_HOME to a folder that you can write.`;
    throw new RouteslipError('store', message, { cause });
  }
}

function viewOn(place: Place, file: IndexFile, core: Core, heading: Heading, options: OpenOptions): Catalog {
  return viewOf(core, heading, {
    state: place.state,
    cached: () => file.read('vectors'),
    keep: (vectors) => save(file, () => ({ core: pack(core), memo: file.read('memo'), vectors }), options),
  });
}

function stored(place: Place, file: IndexFile, options: OpenOptions): { core: Core; catalog: Catalog } | undefined {
  const bytes = file.read('core');
  if (!bytes) return undefined;
  const core = unpack(bytes) as Core;
  const heading = headingOf(core);
  return heading.key === file.key ? { core, catalog: viewOn(place, file, core, heading, options) } : undefined;
}

/** The catalog as last saved, which may be stale. It never builds one. */
export const peekCatalog = (place: Place): Catalog | undefined => stored(place, new IndexFile(place), {})?.catalog;

/** The catalog of a place, rebuilt first if its index is missing, stale or damaged. */
export async function openCatalog(place: Place, options: OpenOptions = {}): Promise<Catalog> {
  const file = new IndexFile(place);
  const last = options.force ? undefined : stored(place, file, options);
  if (last && !last.catalog.isStale()) return last.catalog;

  const { loadRegistry } = await import('../registry/load.ts');
  const { compile } = await import('./index/compile.ts');
  const lastMemo = last && file.read('memo');
  const registry = await loadRegistry(place, lastMemo && JSON.parse(textOf(lastMemo)));
  const core = compile(registry, file.key, last?.core);
  const memo = () => bytesOf(JSON.stringify(registry.memo) ?? '');
  save(file, () => ({ core: pack(core), memo: memo(), vectors: file.read('vectors') }), options);
  return viewOn(place, file, core, headingOf(core), options);
}

/** A catalog that lives in memory. `state` is where a pulled model is looked for. */
export async function catalogOf(registry: Registry, state: string): Promise<Catalog> {
  const { compile } = await import('./index/compile.ts');
  const core = compile(registry, '');
  return viewOf(core, headingOf(core), { state, agents: registry.agents, cached: () => undefined, keep() {} });
}

/** Where a place's index is kept. */
export const indexPath = (place: Place): string => new IndexFile(place).path;
