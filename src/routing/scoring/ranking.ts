/** One query against one registry: its scores, and all that can be said of them. */
import { slotOf, weightAt } from '../index/postings.ts';
import type { Query, Ranked, Ranking, Scorer } from '../scorer.ts';
import { bars, type Chances, chancesOf, confidencesOf } from './confidence.ts';
import { applyLesson, type Lesson, lessonFor } from './corrections.ts';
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
const mostTied = 100;
const tie = { share: 0.6, likeness: 0.6 };

export function rankingOf(field: Field, query: Query, closeness?: Float32Array): Ranking & { contest?: Contest } {
  const { lexicon, names, scores } = field;
  const analysis = lexicon.analyse(query.text);
  const lesson = lessonFor(lexicon, query, field.placeOf);

  /** Fills `scores`, calling `after` as each scorer finishes. */
  function score(after?: (scorer: string) => void): void {
    scores.fill(0);
    if (closeness) {
      for (let at = 0; at < scores.length; at++)
        scores[at] = tuning.meaning * Math.max(0, closeness[at]! - tuning.meaningFloor);
      after?.('meaning');
    }
    for (const scorer of field.scorers) {
      scorer.score(query, scores);
      after?.(scorer.name);
    }
    if (lesson) applyLesson(lesson, scores);
    after?.('corrections');
    for (const name of query.exclude ?? []) if (field.placeOf(name) >= 0) scores[field.placeOf(name)] = 0;
  }

  function judge(contest: Contest): Chances {
    const chances = chancesOf(contest, evidenceOf(lexicon, analysis, contest));
    return contest.leader === lesson?.agent ? withLesson(chances, contest, lesson) : chances;
  }

  function entry(agent: number, confidence: number): Ranked {
    const { edits, thresholds } = lexicon.tables;
    const own = agent === lesson?.agent ? 0 : thresholds[agent]!;
    const sure = confidence >= Math.max(own, edits[agent] ? bars.edit : bars.read);
    return { agent: names[agent]!, score: scores[agent]!, confidence, sure, hint: confidence >= (own || bars.hint) };
  }

  score();
  const best = bestOf(scores, mostRanked);
  const contest = best.length > 0 ? contestOf(best, scores, closeness) : undefined;
  const chances = contest ? judge(contest) : { fits: 0, leader: 0 };
  const confidences = confidencesOf(
    best.map((agent) => scores[agent]!),
    chances,
  );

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
      score((scorer) => {
        const now = scores[field.placeOf(name)] ?? 0;
        parts[scorer] = now - before;
        before = now;
      });
      return parts;
    },

    tied() {
      if (!contest || contest.second < tie.share * contest.first) return [];
      score();
      const near = bestOf(scores, mostTied);
      const group = near.filter(
        (agent) => scores[agent]! >= tie.share * contest.first && standsIn(field, analysis, contest.leader, agent),
      );
      if (group.length < 2) return [];
      const outside = near.filter((agent) => !group.includes(agent));
      const together = judge(contestOf([contest.leader, ...outside], scores, closeness));
      return group.map((agent) => entry(agent, together.leader));
    },
  };
}

/** The user's word is better evidence than any score, as far as the request resembles the one corrected. */
function withLesson(chances: Chances, { first, second }: Contest, { likeness }: Lesson): Chances {
  const taught = likeness === 1 ? 1 : Math.min(0.95, 0.5 + likeness + 0.5 * (1 - second / first));
  return { fits: Math.max(chances.fits, taught), leader: Math.max(chances.leader, taught) };
}

/** Whether an agent does the leader's job, and has every word of the request that the leader has. */
function standsIn({ lexicon, sketchAt }: Field, { words }: Analysis, leader: number, agent: number): boolean {
  if (agent === leader) return true;
  const table = lexicon.tables.words;
  const lacks = words.some(({ id, weight }) => {
    const slot = weight === 1 ? slotOf(table, id) : -1;
    return weightAt(table, slot, leader) > 0 && weightAt(table, slot, agent) === 0;
  });
  return !lacks && likenessOf(sketchAt(leader), sketchAt(agent)) >= tie.likeness;
}
