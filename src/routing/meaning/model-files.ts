/** The model's folder: its weights, its tokenizer, and a manifest that vouches for both. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { readText } from '../../support/files.ts';

export const fileNames = { weights: 'model.onnx', tokenizer: 'tokenizer.json', manifest: 'manifest.json' } as const;

export interface Manifest {
  name: string;
  /** The address or folder that it came from. */
  source: string;
  /** How the tokens' vectors become one: their mean, or the first alone. */
  pooling: 'mean' | 'first';
  /** Of the weights and the tokenizer together. It also tells whose vectors a cache holds. */
  checksum: number;
}

export type About = Omit<Manifest, 'checksum'>;

export interface ModelFiles {
  manifest: Manifest;
  weights: Buffer;
  tokenizer: Buffer;
}

function readParts(folder: string): Omit<ModelFiles, 'manifest'> & { checksum: number } {
  const weights = readFileSync(join(folder, fileNames.weights));
  const tokenizer = readFileSync(join(folder, fileNames.tokenizer));
  return { weights, tokenizer, checksum: crc32(weights, crc32(tokenizer)) };
}

export function writeManifest(folder: string, about: About): void {
  const manifest: Manifest = { ...about, checksum: readParts(folder).checksum };
  writeFileSync(join(folder, fileNames.manifest), JSON.stringify(manifest, undefined, 2));
}

/** Throws unless the files are as they were pulled: altered weights would still load, and route wrongly. */
export function readModelFiles(folder: string): ModelFiles {
  const manifest: Manifest = JSON.parse(readText(join(folder, fileNames.manifest)));
  const { checksum, weights, tokenizer } = readParts(folder);
  if (checksum !== manifest.checksum) throw new Error('its files have changed since it was pulled');
  return { manifest, weights, tokenizer };
}
