/** The three ways to a Catalog. Only a rebuild loads the code that reads definitions and weighs terms. */
import type { Place } from '../registry/place.ts';
import type { Registry } from '../registry/registry.ts';
import { messageOf, RouteslipError } from '../support/errors.ts';
import type { Catalog } from './catalog-types.ts';
import type { Core } from './index/core.ts';
import { IndexFile } from './index/index-file.ts';
import { bytesOf, pack, textOf, unpack } from './index/pack.ts';
import { viewOf } from './index/view.ts';

export interface OpenOptions {
  /** Read every definition again, whatever the index says. */
  force?: boolean;
  /** What to do with a rebuilt index. By default it is saved where that is possible, since routing works without. */
  save?: 'never' | 'or-fail';
}

type Stored = Core & { key: Uint8Array };

const stored = (file: IndexFile): Core | undefined =>
  file.read('core', (bytes) => {
    const core = unpack(bytes) as Stored;
    return textOf(core.key) === file.key ? core : undefined;
  });

function save(file: IndexFile, core: Core, memo: unknown, mustSave: boolean): void {
  try {
    const keyed: Stored = { ...core, key: bytesOf(file.key) };
    file.write({ core: pack(keyed), memo: bytesOf(JSON.stringify(memo) ?? '') });
  } catch (cause) {
    if (!mustSave) return;
    const message = `The index cannot be saved: ${messageOf(cause)}. Set ROUTESLIP_HOME to a folder that you can write.`;
    throw new RouteslipError('store', message, { cause });
  }
}

/** The catalog as last saved, which may be stale. It never builds one. */
export function peekCatalog(place: Place): Catalog | undefined {
  const core = stored(new IndexFile(place));
  return core && viewOf(core, place.state);
}

/** The catalog of a place, rebuilt first if its index is missing, stale or damaged. */
export async function openCatalog(place: Place, options: OpenOptions = {}): Promise<Catalog> {
  const file = new IndexFile(place);
  const last = options.force ? undefined : stored(file);
  const catalog = last && viewOf(last, place.state);
  if (catalog && !catalog.isStale()) return catalog;

  const { loadRegistry } = await import('../registry/load.ts');
  const { compile } = await import('./index/compile.ts');
  const memo = last && file.read('memo', (bytes): unknown => JSON.parse(textOf(bytes)));
  const registry = await loadRegistry(place, memo);
  const core = compile(registry, last);
  if (options.save !== 'never') save(file, core, registry.memo, options.save === 'or-fail');
  return viewOf(core, place.state);
}

/** A catalog that lives in memory. `state` is where a pulled model is looked for. */
export async function catalogOf(registry: Registry, state: string): Promise<Catalog> {
  const { compile } = await import('./index/compile.ts');
  return viewOf(compile(registry), state, registry.agents);
}

/** Where a place's index is kept. */
export const indexPath = (place: Place): string => new IndexFile(place).path;
