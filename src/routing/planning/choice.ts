/** Where the choice of an agent for one job stands. */
import type { Candidate } from '../../../machines/values.ts';
import type { Catalog } from '../catalog-types.ts';
import type { Ranking } from '../scorer.ts';

export interface Choice {
  /** Best first. Those that the user may be offered have reasons. */
  candidates: Candidate[];
  verdict: 'sure' | 'unsure' | 'none';
}

const offered = 3;
export const mostCandidates = 10;

/** Wording a reason costs more than ranking, so only the first `explained` get one. */
export const candidatesOf = ({ ranked, reason }: Ranking, explained = 0): Candidate[] =>
  ranked.map(({ agent, confidence }, place) =>
    place < explained ? { agent, confidence, reason: reason(agent) } : { agent, confidence },
  );

export const shortlistOf = ({ candidates }: Choice): Candidate[] => candidates.slice(0, offered);

/** Settles a choice on one candidate, which goes first. */
export const settled = (winner: Candidate, others: readonly Candidate[]): Choice => ({
  candidates: [winner, ...others.filter(({ agent }) => agent !== winner.agent)].slice(0, mostCandidates),
  verdict: 'sure',
});

export function choiceOf({ settings }: Catalog, ranking: Ranking): Choice {
  const [best] = ranking.ranked;
  const verdict = !best || !ranking.fits ? 'none' : best.sure ? 'sure' : 'unsure';
  const explained = verdict === 'sure' && settings.routingMode !== 'ask' ? 1 : offered;
  return { candidates: candidatesOf(ranking, explained), verdict };
}
