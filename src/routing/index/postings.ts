/** For each term, the agents that have it and how strongly: a hash table laid out in flat arrays. */
export interface Postings {
  keys: Int32Array;
  /** The entries of slot n run from `starts[n]` to `starts[n + 1]`. An empty slot has none. */
  starts: Uint32Array;
  agents: Uint16Array;
  weights: Float32Array;
}

/** The slot that holds a term, or -1. */
export function slotOf({ keys, starts }: Postings, term: number): number {
  const mask = keys.length - 1;
  for (let slot = term & mask; starts[slot] !== starts[slot + 1]; slot = (slot + 1) & mask) {
    if (keys[slot] === term) return slot;
  }
  return -1;
}

export function addTerm(postings: Postings, term: number, factor: number, scores: Float32Array): void {
  const slot = slotOf(postings, term);
  if (slot < 0) return;
  const { starts, agents, weights } = postings;
  for (let at = starts[slot]!; at < starts[slot + 1]!; at++) scores[agents[at]!]! += factor * weights[at]!;
}

export function countOf(postings: Postings, term: number): number {
  const slot = slotOf(postings, term);
  return slot < 0 ? 0 : postings.starts[slot + 1]! - postings.starts[slot]!;
}

export function weightOf(postings: Postings, term: number, agent: number): number {
  const slot = slotOf(postings, term);
  if (slot < 0) return 0;
  const start = postings.starts[slot]!;
  const at = postings.agents.subarray(start, postings.starts[slot + 1]).indexOf(agent);
  return at < 0 ? 0 : postings.weights[start + at]!;
}

/** Inverts each agent's term weights. */
export function postingsOf(documents: Map<number, number>[]): Postings {
  const counts = new Map<number, number>();
  for (const document of documents) for (const term of document.keys()) counts.set(term, (counts.get(term) ?? 0) + 1);
  const size = 2 ** Math.ceil(Math.log2(counts.size * 1.3 + 2));
  const keys = new Int32Array(size);
  const starts = new Uint32Array(size + 1);
  for (const [term, count] of counts) {
    let slot = term & (size - 1);
    while (starts[slot + 1]) slot = (slot + 1) & (size - 1);
    keys[slot] = term;
    starts[slot + 1] = count;
  }
  for (let slot = 0; slot < size; slot++) starts[slot + 1]! += starts[slot]!;
  const postings = { keys, starts, agents: new Uint16Array(starts[size]!), weights: new Float32Array(starts[size]!) };
  const next = starts.slice();
  documents.forEach((document, agent) => {
    for (const [term, weight] of document) {
      const at = next[slotOf(postings, term)]!++;
      postings.agents[at] = agent;
      postings.weights[at] = weight;
    }
  });
  return postings;
}
