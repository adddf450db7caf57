import { Tokenizer } from '@huggingface/tokenizers';
import { type Manifest, readModelFiles } from './model-files.ts';
import type { Runtime, Tensor } from './runtime.ts';
import { normalise } from './vectors.ts';

export interface Embedder {
  readonly manifest: Manifest;
  /** A vector of length one. Only the opening of a long text counts. */
  embed(text: string): Promise<Float32Array>;
}

const mostTokens = 128;
const mostCharacters = mostTokens * 8;

// One thread: a sentence is too little work to share, and idle workers spin. Only errors are logged.
const sessionOptions = { intraOpNumThreads: 1, interOpNumThreads: 1, logSeverityLevel: 4 };

function pooled({ data, dims }: Tensor, pooling: Manifest['pooling']): Float32Array {
  const width = dims.at(-1)!;
  const sum = data.slice(0, width);
  if (pooling === 'first') return normalise(sum);
  for (let token = width; token < data.length; token += width) {
    for (let at = 0; at < width; at++) sum[at]! += data[token + at]!;
  }
  return normalise(sum);
}

/** Texts go in one at a time: in a batch, a quantised model's vector for one text depends on its neighbours. */
export async function loadEmbedder(folder: string, runtime: Runtime): Promise<Embedder> {
  const files = readModelFiles(folder);
  const { manifest } = files;
  const tokenizer = new Tokenizer(JSON.parse(files.tokenizer.toString()), {});
  const session = await runtime.InferenceSession.create(files.weights, sessionOptions);

  async function embed(text: string): Promise<Float32Array> {
    const all: number[] = tokenizer.encode(text.slice(0, mostCharacters)).ids;
    const ids = all.length > mostTokens ? [...all.slice(0, mostTokens - 1), all.at(-1)!] : all;
    const inputOf = (name: string) => {
      const values = new BigInt64Array(ids.length).fill(name === 'attention_mask' ? 1n : 0n);
      if (name === 'input_ids') values.set(ids.map(BigInt));
      return new runtime.Tensor('int64', values, [1, ids.length]);
    };
    const outputs = await session.run(Object.fromEntries(session.inputNames.map((name) => [name, inputOf(name)])));
    return pooled(outputs[session.outputNames[0]!]!, manifest.pooling);
  }

  return { manifest, embed };
}
