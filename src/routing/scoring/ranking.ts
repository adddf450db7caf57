/** One query against one registry: its scores, and all that can be said of them. */
import type { Query, Ranked, Ranking, Scorer } from '../scorer.ts';
import { bars, type Chances, chancesOf, confidencesOf } from './confidence.ts';
import { applyCorrections, type Lesson } from './corrections.ts';
import { type Contest, contestOf, evidenceOf } from './evidence.ts';
import type { Analysis, Lexicon } from './lexicon.ts';
import { likenessOf, type Sketch } from './likeness.ts';
import { reasonInWords } from './reasons.ts';
import { bestOf } from './scorers.ts';
import { tuning } from './tuning.ts';

/** What every ranking on one registry shares. Agents are places in the index. */
export interface Field {
  lexicon: Lexicon;
  scorers: Scorer[];
  names: readonly string[];
  /** Working space, valid until the next ranking. */
  scores: Float32Array;
  /** -1 for an unknown name. */
  placeOf(name: string): number;
  sketchAt(agent: number): Sketch;
}

const mostRanked = 10;
/** An agent ties from this share of the leader's score and this likeness to it. */
const tie = { share: 0.6, likeness: 0.6, most: 100 };

/** Fills the field's scores, and calls `after` as each scorer finishes. */
function score(field: Field, query: Query, closeness?: Float32Array, after?: (scorer: string) => void) {
  const { scores, placeOf } = field;
  scores.fill(0);
  if (closeness) {
    const { length } = field.lexicon.analyse(query.text).words;
    const counted = Math.min(tuning.mostWords, Math.max(tuning.fewestWords, length));
    const weight = tuning.meaning * Math.sqrt(tuning.usualWords / counted);
    for (let at = 0; at < scores.length; at++) scores[at] = weight * Math.max(0, closeness[at]! - tuning.meaningFloor);
    after?.('meaning');
  }
  for (const scorer of field.scorers) {
    scorer.score(query, scores);
    after?.(scorer.name);
  }
  const lesson = applyCorrections(field.lexicon, query, placeOf, scores);
  after?.('corrections');
  for (const name of query.exclude ?? []) if (placeOf(name) >= 0) scores[placeOf(name)] = 0;
  return lesson;
}

/** Whether an agent does the leader's job, and has every word of the request that the leader has. */
function standsIn({ lexicon, sketchAt }: Field, analysis: Analysis, leader: number, agent: number): boolean {
  const lacks = lexicon.knowsMore(analysis, leader, agent);
  return agent === leader || (!lacks && likenessOf(sketchAt(leader), sketchAt(agent)) >= tie.likeness);
}

/** The user's word is better evidence than any score. */
function taughtChances({ fits, leader }: Chances, { likeness }: Lesson): Chances {
  const taught = likeness === 1 ? 1 : 0.85 + likeness / 8;
  return { fits: Math.max(fits, taught), leader: Math.max(leader, taught) };
}

/** `closeness` is the embedding model's, for each agent. `contest` is there for fitting the confidence model. */
export function rankingOf(field: Field, query: Query, closeness?: Float32Array): Ranking & { contest?: Contest } {
  const { lexicon, names, scores } = field;
  const analysis = lexicon.analyse(query.text);
  const lesson = score(field, query, closeness);

  function judge(contest: Contest): Chances {
    const chances = chancesOf(contest, evidenceOf(lexicon, analysis, contest));
    return contest.leader === lesson?.agent ? taughtChances(chances, lesson) : chances;
  }

  function entry(agent: number, confidence: number): Ranked {
    const { edits, thresholds } = lexicon.tables;
    const own = agent === lesson?.agent ? 0 : thresholds[agent]!;
    const sure = confidence >= Math.max(own, edits[agent] ? bars.edit : bars.read);
    return { agent: names[agent]!, score: scores[agent]!, confidence, sure, hint: confidence >= (own || bars.hint) };
  }

  const best = bestOf(scores, mostRanked);
  const contest = best.length > 0 ? contestOf(best, scores, closeness) : undefined;
  const chances = contest ? judge(contest) : { fits: 0, leader: 0 };
  const confidences = confidencesOf(best, scores, chances);

  return {
    contest,
    ranked: best.map((agent, place) => entry(agent, confidences[place]!)),
    fits: chances.fits >= bars.fits,

    reason(name) {
      const agent = field.placeOf(name);
      if (agent === lesson?.agent) {
        return `You sent ${lesson.likeness === 1 ? 'this request' : 'a request like this'} there earlier.`;
      }
      const inWords = reasonInWords(lexicon, analysis, agent);
      return inWords ?? (closeness ? 'It is close to the request in meaning.' : 'It shares some of the wording.');
    },

    contributions(name) {
      const parts: Record<string, number> = {};
      let before = 0;
      score(field, query, closeness, (scorer) => {
        const now = scores[field.placeOf(name)] ?? 0;
        parts[scorer] = now - before;
        before = now;
      });
      return parts;
    },

    tied() {
      if (!contest || contest.second < tie.share * contest.first) return [];
      score(field, query, closeness);
      const near = bestOf(scores, tie.most, tie.share * contest.first);
      const group = near.filter((agent) => standsIn(field, analysis, contest.leader, agent));
      if (group.length < 2) return [];
      // A packaged agent for the same job is no rival either, though its many words keep it out of the tie.
      const doubles = (agent: number) =>
        lexicon.tables.packaged[agent] &&
        likenessOf(field.sketchAt(contest.leader), field.sketchAt(agent)) >= tie.likeness;
      const outside = bestOf(scores, group.length + mostRanked).filter(
        (agent) => !group.includes(agent) && !doubles(agent),
      );
      const together = judge(contestOf([contest.leader, ...outside], scores, closeness));
      return group.map((agent) => entry(agent, together.leader));
    },
  };
}
