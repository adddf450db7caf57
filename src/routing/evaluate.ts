/** Scores a router's decisions against the expected ones. */
import type { Decision } from '../../machines/values.ts';

export interface Case {
  request: string;
  /** The chain, in order. Empty when no agent fits. */
  expect: string[];
  /** False when any order will do. */
  ordered?: boolean;
  tag?: string;
  /** Where it stands in its file. */
  line: number;
}

/** Shares from 0 to 1; null when no case measures one. */
export interface Scores {
  cases: number;
  /** Decisions that propose exactly the expected agents. A question counts by its best guess. */
  accuracy: number | null;
  /** One-agent requests whose first candidate is that agent, whatever the outcome. */
  top1: number | null;
  /** Unasked dispatches that are right, among all cases. */
  precision: number | null;
  /** One-agent requests that are dispatched unasked. */
  coverage: number | null;
}

interface Judged extends Case {
  outcome: Decision['outcome'];
  got: string[];
  first?: string;
  right: boolean;
}

export interface Evaluation extends Scores {
  /** Most frequent first. */
  confused: { expected: string; got: string; count: number }[];
  tags: (Scores & { tag: string })[];
  misses: (Case & Pick<Judged, 'outcome' | 'got'>)[];
}

function judge(expected: Case, { outcome, steps, candidates }: Decision, fallback?: string): Judged {
  const got = steps.map(({ agent }) => agent);
  const keyOf = (agents: string[]) => JSON.stringify(expected.ordered === false ? agents.toSorted() : agents);
  const fellBack = expected.expect.length === 0 && got.length === 1 && got[0] === fallback;
  const right = fellBack || keyOf(got) === keyOf(expected.expect);
  return { ...expected, outcome, got, first: candidates[0]?.agent, right };
}

const isSingle = ({ expect }: Case): boolean => expect.length === 1;
const isUnasked = ({ outcome }: Judged): boolean => outcome === 'route';

function scoresOf(all: Judged[]): Scores {
  const share = (some: Judged[], test: (one: Judged) => boolean) =>
    some.length === 0 ? null : some.filter(test).length / some.length;
  return {
    cases: all.length,
    accuracy: share(all, ({ right }) => right),
    top1: share(all.filter(isSingle), ({ first, expect }) => first === expect[0]),
    precision: share(all.filter(isUnasked), ({ right }) => right),
    coverage: share(all.filter(isSingle), isUnasked),
  };
}

function groupsOf(all: Judged[], keyOf: (one: Judged) => string | undefined): [string, Judged[]][] {
  const groups = new Map<string, Judged[]>();
  for (const one of all) {
    const key = keyOf(one);
    if (key === undefined) continue;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(one);
  }
  return [...groups];
}

function confusionsOf(all: Judged[]): Evaluation['confused'] {
  const lost = all.filter((one) => isSingle(one) && one.first !== undefined && one.first !== one.expect[0]);
  return groupsOf(lost, ({ expect, first }) => JSON.stringify([expect, first]))
    .map(([, group]) => ({ expected: group[0]!.expect[0]!, got: group[0]!.first!, count: group.length }))
    .sort((a, b) => b.count - a.count);
}

/** Going to `fallback` is the right end for a request that no agent fits. */
export async function evaluate(
  cases: readonly Case[],
  route: (request: string) => Promise<Decision>,
  fallback?: string,
): Promise<Evaluation> {
  const all: Judged[] = [];
  for (const one of cases) all.push(judge(one, await route(one.request), fallback));
  return {
    ...scoresOf(all),
    confused: confusionsOf(all),
    tags: groupsOf(all, ({ tag }) => tag).map(([tag, group]) => ({ tag, ...scoresOf(group) })),
    misses: all.filter(({ right }) => !right).map(({ first, right, ...miss }) => miss),
  };
}
