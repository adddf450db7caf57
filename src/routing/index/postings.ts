/** For each term, the agents that have it and how strongly: a hash table laid out in flat arrays. */
export type Postings = {
  keys: Int32Array;
  /** The entries of slot n run from `starts[n]` to `starts[n + 1]`, in agent order. An empty slot has none. */
  starts: Uint32Array;
  agents: Uint16Array;
  weights: Float32Array;
};

/** The slot where the search for a term starts. */
export const homeOf = (term: number, slots: number): number => (term >>> 1) % slots;

/** The slot that holds a term, or -1. */
export function slotOf({ keys, starts }: Postings, term: number): number {
  for (let slot = homeOf(term, keys.length); starts[slot] !== starts[slot + 1]; slot = (slot + 1) % keys.length) {
    if (keys[slot] === term) return slot;
  }
  return -1;
}

export const isEmpty = ({ agents }: Postings): boolean => agents.length === 0;

/** How many agents have the term in a slot. */
export const countAt = ({ starts }: Postings, slot: number): number =>
  slot < 0 ? 0 : starts[slot + 1]! - starts[slot]!;

export const agentsAt = ({ starts, agents }: Postings, slot: number): Uint16Array =>
  slot < 0 ? agents.subarray(0, 0) : agents.subarray(starts[slot], starts[slot + 1]);

export function addSlot(postings: Postings, slot: number, factor: number, scores: Float32Array): void {
  if (slot < 0 || factor === 0) return;
  const { starts, agents, weights } = postings;
  const end = starts[slot + 1]!;
  for (let at = starts[slot]!; at < end; at++) scores[agents[at]!]! += factor * weights[at]!;
}

/** Where one agent's entry for the term in a slot is, or -1. */
export function entryAt({ starts, agents }: Postings, slot: number, agent: number): number {
  if (slot < 0) return -1;
  let low = starts[slot]!;
  let high = starts[slot + 1]! - 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (agents[middle]! < agent) low = middle + 1;
    else high = middle;
  }
  return agents[low] === agent ? low : -1;
}

/** One agent's weight for the term in a slot, or 0. */
export function weightAt(postings: Postings, slot: number, agent: number): number {
  const entry = entryAt(postings, slot, agent);
  return entry < 0 ? 0 : postings.weights[entry]!;
}
