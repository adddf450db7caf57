import { createHash } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, RouteslipError } from '../../support/errors.ts';
import type { Env } from '../../support/paths.ts';
import { type About, fileNames } from './model-files.ts';

/** Pinned, because the confidence model was fitted to these very weights. */
export const defaultModel = {
  name: 'Xenova/all-MiniLM-L6-v2',
  revision: '751bff37182d3f1213fa05d7196b954e230abad9',
  files: [
    {
      path: 'tokenizer.json',
      savedAs: fileNames.tokenizer,
      bytes: 711_661,
      sha256: 'da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0',
    },
    {
      path: 'onnx/model_quantized.onnx',
      savedAs: fileNames.weights,
      bytes: 22_972_370,
      sha256: 'afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1',
    },
  ],
};

type Wanted = (typeof defaultModel.files)[number];

const silenceMilliseconds = 60_000;

async function fetchChecked(url: string, wanted: Wanted, onBytes: (count: number) => void): Promise<Buffer> {
  const stalled = new AbortController();
  const timer = setTimeout(() => stalled.abort(new Error('the server stopped answering')), silenceMilliseconds);
  try {
    const response = await fetch(url, { signal: stalled.signal });
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    const pieces: Uint8Array[] = [];
    let received = 0;
    for await (const piece of response.body) {
      timer.refresh();
      pieces.push(piece);
      received += piece.length;
      if (received > wanted.bytes) break;
      onBytes(piece.length);
    }
    const content = Buffer.concat(pieces);
    if (createHash('sha256').update(content).digest('hex') === wanted.sha256) return content;
    throw new Error('what came is not the expected file');
  } finally {
    clearTimeout(timer);
    stalled.abort();
  }
}

function hubOf(env: Env): string {
  const endpoint = env.HF_ENDPOINT || 'https://huggingface.co';
  const url = URL.canParse(endpoint) ? new URL(endpoint) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new RouteslipError('config', 'HF_ENDPOINT should be an http or https address with no password in it.');
  }
  return url.origin + url.pathname.replace(/\/$/, '');
}

/** Saves the default model's files in `folder`. */
export async function download(
  folder: string,
  env: Env,
  onProgress: (done: number, total: number) => void,
): Promise<About> {
  const { name, revision, files } = defaultModel;
  const source = `${hubOf(env)}/${name}`;
  const total = files.reduce((sum, { bytes }) => sum + bytes, 0);
  let done = 0;
  onProgress(done, total);
  for (const wanted of files) {
    const content = await fetchChecked(`${source}/resolve/${revision}/${wanted.path}`, wanted, (count) => {
      done += count;
      onProgress(done, total);
    }).catch((cause) => {
      const reason = messageOf(cause.cause ?? cause) || messageOf(cause);
      const advice = 'Try again, set HF_ENDPOINT to a mirror, or give a folder that holds the model.';
      throw new RouteslipError('store', `Could not fetch ${wanted.path} from ${source}: ${reason}.\n${advice}`, {
        cause,
      });
    });
    await writeFile(join(folder, wanted.savedAs), content);
  }
  return { name, source, pooling: 'mean' };
}
