import { Tokenizer } from '@huggingface/tokenizers';
import { type Manifest, readModelFiles } from './model-files.ts';
import type { Runtime, Tensor } from './runtime.ts';
import { addTo, normalise } from './vectors.ts';

export interface Token {
  id: number;
  /** What it means where it stands. */
  vector: Float32Array;
}

export interface Embedding {
  /** The whole text, at length one. */
  vector: Float32Array;
  /** Its words and parts of words, without punctuation. */
  tokens: Token[];
}

export interface Embedder {
  readonly manifest: Manifest;
  /** Only the opening of a long text counts. */
  embed(text: string): Promise<Embedding>;
}

const mostTokens = 200;
const mostCharacters = mostTokens * 8;
const wordPiece = /^#{0,2}▁?[\p{L}\p{N}]{2}/u;

// One thread: a sentence is too little work to share, and idle workers spin. Only errors are logged.
const sessionOptions = { intraOpNumThreads: 1, interOpNumThreads: 1, logSeverityLevel: 4 };

function rowsOf({ data, dims }: Tensor): Float32Array[] {
  const width = dims.at(-1)!;
  return Array.from({ length: data.length / width }, (_, row) => data.subarray(row * width, (row + 1) * width));
}

/** Texts go in one at a time: in a batch, a quantised model's vector for one text depends on its neighbours. */
export async function loadEmbedder(folder: string, runtime: Runtime): Promise<Embedder> {
  const files = readModelFiles(folder);
  const { manifest } = files;
  const tokenizer = new Tokenizer(JSON.parse(files.tokenizer.toString()), {});
  const session = await runtime.InferenceSession.create(files.weights, sessionOptions);

  async function run(ids: number[]): Promise<Float32Array[]> {
    const inputOf = (name: string) => {
      const values = new BigInt64Array(ids.length).fill(name === 'attention_mask' ? 1n : 0n);
      if (name === 'input_ids') values.set(ids.map(BigInt));
      return new runtime.Tensor('int64', values, [1, ids.length]);
    };
    const outputs = await session.run(Object.fromEntries(session.inputNames.map((name) => [name, inputOf(name)])));
    return rowsOf(outputs[session.outputNames[0]!]!);
  }

  async function embed(text: string): Promise<Embedding> {
    const { ids, tokens: pieces } = tokenizer.encode(text.slice(0, mostCharacters));
    // The last token marks the end of the text, so it stays.
    for (const list of [ids, pieces]) list.splice(mostTokens - 1, list.length - mostTokens);
    const rows = await run(ids);
    const vector = rows[0]!.slice();
    if (manifest.pooling === 'mean') for (const row of rows.slice(1)) addTo(vector, row);
    const tokens = rows
      .map((row, at) => ({ id: ids[at]!, vector: row }))
      .filter((_, at) => wordPiece.test(pieces[at]!));
    return { vector: normalise(vector), tokens };
  }

  return { manifest, embed };
}
