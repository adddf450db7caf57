import type { Evaluation, Scores } from '../../routing/evaluate.ts';
import { columns, oneLine, plural } from '../../support/text.ts';
import { style } from '../style.ts';

const SHOWN = 10;

const tenths = (share: number | null): string => (share === null ? 'n/a' : `${(share * 100).toFixed(1)}%`);
const chain = (agents: string[]): string => oneLine(agents.join(' → ') || 'no agent', 60);

function section(title: string, rows: string[][], shown = SHOWN): string[] {
  if (rows.length === 0) return [];
  const more = rows.length > shown ? [`and ${rows.length - shown} more; --json lists them all`] : [];
  return ['', style.bold(title), ...[...columns(rows.slice(0, shown)), ...more].map((line) => `  ${line}`)];
}

export function evaluationLines(evaluation: Evaluation): string[] {
  const { cases, accuracy, top1, precision, coverage, confused, tags, misses } = evaluation;
  const scores = [
    ['Accuracy', tenths(accuracy), 'of the decisions propose exactly the expected agents'],
    ['Top-1', tenths(top1), 'of the one-agent requests rank that agent first'],
    ['Precision', tenths(precision), 'of the unasked dispatches are right'],
    ['Coverage', tenths(coverage), 'of the one-agent requests are dispatched unasked'],
  ];
  return [
    ...section(plural(cases, 'case'), scores).slice(1),
    ...section(
      'By tag',
      tags.map((slice) => [oneLine(slice.tag, 40), tenths(slice.accuracy), `of ${slice.cases}`]),
    ),
    ...section(
      'Most confused pairs',
      confused.map(({ expected, got, count }) => [`${count}×`, oneLine(expected), `lost to ${oneLine(got)}`]),
    ),
    ...section(
      'Misses',
      misses.map(({ line, request, expect, got }) => [
        `line ${line}`,
        oneLine(request, 50),
        `expected ${chain(expect)}, got ${chain(got)}`,
      ]),
    ),
  ];
}

/** A sentence for each score under its threshold. A score that no case measures meets none above zero. */
export function shortfallsOf(scores: Scores, thresholds: Partial<Record<keyof Scores, number>>): string[] {
  return Object.entries(thresholds).flatMap(([name, least = 0]) => {
    const score = scores[name as keyof Scores];
    return (score ?? 0) < least
      ? [`Failed: ${name} is ${tenths(score)}, under the threshold of ${tenths(least)}.`]
      : [];
  });
}
