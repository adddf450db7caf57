import type { Agent } from '../../registry/schema.ts';
import type { Overlap } from '../catalog-types.ts';
import { likenessOf, type Sketch, sketchOf } from '../scoring/likeness.ts';

const leastLikeness = 0.85;
/** Two agents this alike share one of their heaviest words, so only those are looked up, and only so far back. */
const keyWords = 3;
const mostCompared = 20;

/** Each agent with the earlier one that it is most like, where the two say nearly the same. */
export function overlapsOf(agents: readonly Agent[]): Overlap[] {
  const sketches = agents.map((agent): Sketch => (agent.manual ? new Map() : sketchOf(agent)));
  const holders = new Map<number, number[]>();
  const overlaps: Overlap[] = [];
  for (const [place, sketch] of sketches.entries()) {
    let closest = { place: -1, likeness: leastLikeness };
    for (const [word] of [...sketch].sort((first, second) => second[1] - first[1]).slice(0, keyWords)) {
      const earlier = holders.get(word) ?? [];
      for (const other of earlier.slice(-mostCompared)) {
        const likeness = likenessOf(sketch, sketches[other]!);
        if (likeness > closest.likeness) closest = { place: other, likeness };
      }
      earlier.push(place);
      holders.set(word, earlier);
    }
    const twin = agents[closest.place];
    if (twin) overlaps.push({ agents: [twin.name, agents[place]!.name], likeness: closest.likeness });
  }
  return overlaps.sort((first, second) => second.likeness - first.likeness);
}
