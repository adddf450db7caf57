/** Putting a model in place, looking at it, and taking it away. */
import { copyFileSync, existsSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { messageOf, RouteslipError } from '../../support/errors.ts';
import { readText } from '../../support/files.ts';
import type { Env } from '../../support/paths.ts';
import { defaultModel, download } from './download.ts';
import { draftsFolder, removeAll, replaceFolder } from './drafts.ts';
import { loadEmbedder } from './embedder.ts';
import { installRuntime } from './install-runtime.ts';
import { hasModel, modelFolder, sketchFile } from './installed.ts';
import { type About, fileNames, writeManifest } from './model-files.ts';
import { loadModel } from './open-model.ts';
import { findRuntime, loadRuntime, type Runtime, runtimeFolder } from './runtime.ts';

export type ModelStatus =
  | { status: 'absent' }
  | { status: 'damaged'; folder: string; problem: string }
  | { status: 'ready'; folder: string; name: string; source: string; bytes: number; runtime?: string };

export interface PullOptions {
  env: Env;
  /** An absolute path to take the model from, in place of the hub. */
  from?: string;
  onDownload?(done: number, total: number): void;
  onRuntimeInstall?(): void;
}

/** Where a model's folder may keep its weights, smallest and quickest first. */
const weightPaths = ['onnx/model_quantized.onnx', 'model_quantized.onnx', 'onnx/model.onnx', fileNames.weights];

export async function modelStatus(state: string): Promise<ModelStatus> {
  if (!hasModel(state)) return { status: 'absent' };
  const folder = modelFolder(state);
  try {
    const { name, source } = (await loadModel(state)).manifest;
    const bytes = statSync(join(folder, fileNames.weights)).size;
    return { status: 'ready', folder, name, source, bytes, runtime: findRuntime(state) };
  } catch (error) {
    return { status: 'damaged', folder, problem: messageOf(error) };
  }
}

function copyModel(source: string, draft: string): About {
  if (!statSync(source, { throwIfNoEntry: false })?.isDirectory()) {
    throw new RouteslipError('usage', `${source} is not a folder. To fetch ${defaultModel.name}, give no folder.`);
  }
  const weights = weightPaths.map((path) => join(source, path)).find(existsSync);
  const tokenizer = join(source, fileNames.tokenizer);
  if (!weights || !existsSync(tokenizer)) {
    const needed = `${fileNames.tokenizer} and one of ${weightPaths.join(', ')}`;
    throw new RouteslipError('usage', `${source} does not hold a model: it needs ${needed}.`);
  }
  copyFileSync(weights, join(draft, fileNames.weights));
  copyFileSync(tokenizer, join(draft, fileNames.tokenizer));
  const pooling = join(source, '1_Pooling', 'config.json');
  const first = existsSync(pooling) && /"pooling_mode_cls_token"\s*:\s*true/.test(readText(pooling));
  return { name: basename(source), source, pooling: first ? 'first' : 'mean' };
}

async function workingRuntime(state: string, { env, onRuntimeInstall }: PullOptions): Promise<Runtime> {
  try {
    return loadRuntime(state);
  } catch {
    onRuntimeInstall?.();
    await installRuntime(state, env);
    return loadRuntime(state);
  }
}

async function tryOut(draft: string, runtime: Runtime, source: string): Promise<void> {
  try {
    const { vector, tokens } = await (await loadEmbedder(draft, runtime)).embed('review this code');
    // A classifier gives a few labels for the whole text, not a vector for each token.
    if (tokens.length === 0 || !vector.every(Number.isFinite)) throw new Error('it gives no vector for each token');
  } catch (cause) {
    const message = `${source} does not hold a usable sentence-embedding model: ${messageOf(cause)}`;
    throw new RouteslipError('usage', message, { cause });
  }
}

/** A model replaces the present one only once it is whole and has embedded a sentence. */
export async function pullModel(state: string, options: PullOptions): Promise<void> {
  const { from, env, onDownload = () => {} } = options;
  const present = await modelStatus(state);
  if (!from && present.status === 'ready' && present.name === defaultModel.name) return;
  await replaceFolder(modelFolder(state), async (draft) => {
    const about = from ? copyModel(from, draft) : await download(draft, env, onDownload);
    writeManifest(draft, about);
    await tryOut(draft, await workingRuntime(state, options), about.source);
  });
}

export function removeModel(state: string): void {
  for (const pathOf of [modelFolder, sketchFile, runtimeFolder, draftsFolder]) removeAll(pathOf(state));
}
