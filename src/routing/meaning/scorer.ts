import type { Profile } from '../index/profile.ts';
import type { MeaningSource, Scorer } from '../scorer.ts';
import { bestOf } from '../scoring/scorers.ts';
import { sketchAgents } from './agent-sketches.ts';
import type { Embedding } from './embedder.ts';
import { sketchFile } from './installed.ts';
import { openModel } from './open-model.ts';
import { importanceOf, type Sketch, sketchOf, tokenMatch } from './sketch.ts';
import { dot } from './vectors.ts';

/** The parts of closeness: the two centres, the request's tokens found in the agent, and the agent's in the request. */
const shares = { centre: 0.32, request: 0.44, agent: 0.24 };
/** Tokens are compared only for the best few agents by words, and the best few by centre. */
const shortlist = { byWords: 5, byCentre: 7 };
/** The most that an agent with many examples gives up. */
const exampleDiscount = 0.25;

/** Examples are closer to any request than a description is, which must not crowd out an agent that has none. */
function factorOf({ examples, quoted }: Profile): number {
  const count = examples.length - quoted.length;
  return 1 - (exampleDiscount * count) / (count + 2);
}

/** Each agent's closeness to a request. An agent with no sketch has none. */
function closenessOf(embedding: Embedding, agents: (Sketch | undefined)[], factors: number[], byWords: number[]) {
  const request = sketchOf([embedding]);
  const importance = importanceOf(embedding);
  const closeness = new Float32Array(agents.length);
  for (let at = 0; at < agents.length; at++) {
    const agent = agents[at];
    if (agent) closeness[at] = factors[at]! * shares.centre * dot(request.centre, agent.centre);
  }
  const matches = new Map<number, number>();
  for (const at of [...byWords, ...bestOf(closeness, shortlist.byCentre)]) {
    const agent = agents[at];
    if (!agent || matches.has(at)) continue;
    const [ofRequest, ofAgent] = tokenMatch(request, agent, importance);
    matches.set(at, factors[at]! * (shares.request * ofRequest + shares.agent * ofAgent));
  }
  // The rest are taken to match as well as the worst on the shortlist.
  const least = matches.size > 0 ? Math.min(...matches.values()) : 0;
  return closeness.map((centre, at) => (agents[at] ? Math.max(0, centre + (matches.get(at) ?? least)) : 0));
}

/**
 * Adds each agent's closeness in meaning, from 0 to 1, to scores that already hold the words' evidence.
 * Undefined when there is no usable model.
 */
export async function meaningScorer(source: MeaningSource): Promise<Scorer | undefined> {
  const model = await openModel(source.state);
  if (!model) return undefined;
  const profiles = source.profiles();
  const agents = await sketchAgents(profiles, model, sketchFile(source.state));
  const factors = profiles.map(factorOf);
  return {
    name: 'meaning',
    async score({ text }, scores) {
      const closeness = closenessOf(await model.embed(text), agents, factors, bestOf(scores, shortlist.byWords));
      for (let at = 0; at < closeness.length; at++) scores[at]! += closeness[at]!;
    },
  };
}
