import { statSync } from 'node:fs';
import { messageOf, RouteslipError } from '../../support/errors.ts';
import { type Embedder, loadEmbedder } from './embedder.ts';
import { modelFolder } from './installed.ts';
import { loadRuntime } from './runtime.ts';

/** Every catalog of a process shares one copy of a model, until another is pulled over it. */
const opened = new Map<string, { version: string; embedder: Promise<Embedder | undefined> }>();

/** Loads the pulled model afresh. Rejects with what is wrong and how to mend it. */
export async function loadModel(state: string): Promise<Embedder> {
  const folder = modelFolder(state);
  try {
    return await loadEmbedder(folder, loadRuntime(state));
  } catch (cause) {
    const message = `The model in ${folder} cannot be used: ${messageOf(cause)}`;
    throw new RouteslipError('store', `${message}\nRun \`routeslip model pull\` to mend it.`, { cause });
  }
}

/** The pulled model, if there is a sound one. A damaged one is reported once, as a process warning. */
export function openModel(state: string): Promise<Embedder | undefined> {
  const stats = statSync(modelFolder(state), { throwIfNoEntry: false });
  if (!stats) return Promise.resolve(undefined);
  const version = `${stats.ino} ${stats.mtimeMs}`;
  const known = opened.get(state);
  if (known?.version === version) return known.embedder;
  const embedder = loadModel(state).catch((error) => {
    process.emitWarning(`${messageOf(error)} Until then, requests are routed by words alone.`, 'RouteslipWarning');
    return undefined;
  });
  opened.set(state, { version, embedder });
  return embedder;
}
