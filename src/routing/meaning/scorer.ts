import type { MeaningSource, Scorer } from '../scorer.ts';
import { bestOf } from '../scoring/scorers.ts';
import { sketchAgents } from './agent-sketches.ts';
import { sketchFile } from './installed.ts';
import { openModel } from './open-model.ts';
import { type Sketch, sketchOf, tokenMatch } from './sketch.ts';
import { dot } from './vectors.ts';

/** The shares of the similarity: the centres, the request's tokens found in the agent, and the agent's in the request. */
const shares = { centre: 0.38, request: 0.45, agent: 0.17 };
/** Tokens are compared for this many of the best agents by centre, and as many by the scores so far. */
const shortlist = 6;

function addSimilarity(request: Sketch, agents: (Sketch | undefined)[], scores: Float32Array): void {
  const centres = Float32Array.from(agents, (agent) => (agent ? dot(request.centre, agent.centre) : 0));
  const matches = new Map<number, number>();
  for (const at of new Set([...bestOf(centres, shortlist), ...bestOf(scores, shortlist)])) {
    if (!agents[at]) continue;
    const [ofRequest, ofAgent] = tokenMatch(request, agents[at]);
    matches.set(at, shares.request * ofRequest + shares.agent * ofAgent);
  }
  const least = matches.size > 0 ? Math.min(...matches.values()) : 0;
  for (let at = 0; at < agents.length; at++) {
    if (agents[at]) scores[at]! += Math.max(0, shares.centre * centres[at]! + (matches.get(at) ?? least));
  }
}

/**
 * Adds each agent's closeness in meaning, from 0 to 1, to scores that already hold the words' evidence.
 * Undefined when there is no usable model.
 */
export async function meaningScorer(source: MeaningSource): Promise<Scorer | undefined> {
  const model = await openModel(source.state);
  if (!model) return undefined;
  const agents = await sketchAgents(source.profiles(), model, sketchFile(source.state));
  return {
    name: 'meaning',
    score: async ({ text }, scores) => addSimilarity(sketchOf([await model.embed(text)]), agents, scores),
  };
}
