import { gistOf, type Profile } from '../index/profile.ts';
import type { Embedder, Embedding } from './embedder.ts';
import { type Sketch, sketchOf } from './sketch.ts';
import { keepSketches, readSketches, type Sketches } from './sketch-cache.ts';

type Weighted = [text: string, weight: number];

const mostOfAKind = 100;
const shortDescription = 300;
/** A long first indexing is saved this often, so that stopping it loses little. */
const saveMilliseconds = 30_000;

function textsOf({ name, summary, phrases, examples, quoted, referred }: Profile): Weighted[] {
  const gist = gistOf(summary).replace(/\s+/g, ' ').trim();
  // A short description is embedded a second time, worded as a request is.
  const asked: Weighted[] = gist.length < shortDescription ? [[`Can you help me? ${gist}`, 1.5]] : [];
  return [
    [`${name}: ${gist}`, 1.5],
    ...asked,
    ...examples.slice(0, mostOfAKind).map((text): Weighted => [text, quoted.includes(text) ? 0.4 : 1]),
    ...[...referred, ...phrases].slice(0, mostOfAKind).map((text): Weighted => [text, 0.4]),
  ];
}

/** A sketch for each agent that may be chosen by fit. Only agents whose text is not in `file` are embedded. */
export async function sketchAgents(
  profiles: Profile[],
  model: Embedder,
  file: string,
): Promise<(Sketch | undefined)[]> {
  const { checksum } = model.manifest;
  const cached = readSketches(file, checksum);
  const own: Sketches = new Map();
  let changed = false;
  let savedAt = Date.now();

  async function sketchFor(texts: Weighted[]): Promise<Sketch> {
    const key = JSON.stringify(texts);
    const known = cached.get(key);
    const sketch = known ?? (await embedAll(texts, model));
    own.set(key, sketch);
    changed ||= !known;
    if (changed && Date.now() - savedAt > saveMilliseconds) {
      keepSketches(file, checksum, own);
      savedAt = Date.now();
    }
    return sketch;
  }

  const sketches: (Sketch | undefined)[] = [];
  for (const profile of profiles) sketches.push(profile.name ? await sketchFor(textsOf(profile)) : undefined);
  if (changed) keepSketches(file, checksum, own);
  return sketches;
}

async function embedAll(texts: Weighted[], model: Embedder): Promise<Sketch> {
  const embeddings: Embedding[] = [];
  for (const [text] of texts) embeddings.push(await model.embed(text));
  return sketchOf(
    embeddings,
    texts.map(([, weight]) => weight),
  );
}
