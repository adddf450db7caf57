/** Gives each agent with enough examples a threshold of its own, and says which agents cannot be told apart. */
import type { Agent } from '../../registry/schema.ts';
import type { AgentCalibration } from '../catalog-types.ts';
import { bars } from '../scoring/confidence.ts';
import type { Build } from './build.ts';
import { type Trial, trialsOf } from './trials.ts';

const least = { positives: 8, negatives: 2, f1: 0.6 };
const betaSquared = 4;

/** However sure a wrong answer was, a threshold above this would silence the right ones too. */
const highestThreshold = 0.9;

/** The packaged agents are left out because a user could not mend a conflict in them. */
const hasEnough = ({ manual, origin, examples, counterExamples }: Agent): boolean =>
  !manual && origin !== 'packaged' && examples.length >= least.positives && counterExamples.length >= least.negatives;

const fScore = (precision: number, recall: number, beta2: number): number =>
  precision + recall === 0 ? 0 : ((1 + beta2) * precision * recall) / (beta2 * precision + recall);

/** `won` and `stolen` are an agent's confidences where it came first, rightly and wrongly. */
export function bestThreshold(won: number[], stolen: number[], positives: number) {
  let best = { threshold: bars.hint, precision: 0, recall: 0 };
  for (const lowest of won.toSorted((first, second) => second - first)) {
    const hits = won.filter((confidence) => confidence >= lowest).length;
    const below = stolen.filter((confidence) => confidence < lowest);
    const precision = hits / (hits + stolen.length - below.length);
    const recall = hits / positives;
    if (fScore(precision, recall, betaSquared) <= fScore(best.precision, best.recall, betaSquared)) continue;
    // Halfway to the nearest wrong answer leaves room for requests that are a little harder than the examples.
    const nearest = below.reduce((most, confidence) => Math.max(most, confidence), 0);
    const threshold = Math.max((lowest + nearest) / 2, Math.min(lowest, bars.hint));
    best = { threshold: nearest > 0 ? threshold : Math.min(lowest, bars.hint), precision, recall };
  }
  return { ...best, f1: fScore(best.precision, best.recall, 1) };
}

function commonest(values: number[]): number | undefined {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((first, second) => second[1] - first[1])[0]?.[0];
}

/** `trials` are those that the agent owns or led. */
function calibrationOf(agents: readonly Agent[], agent: number, trials: Trial[]): AgentCalibration {
  const { name, examples, counterExamples } = agents[agent]!;
  const own = trials.filter(({ owner, positive }) => owner === agent && positive);
  const won = own.filter(({ leader }) => leader === agent);
  // Another agent's counter-example says nothing about this one.
  const stolen = trials.filter(({ owner, positive, leader }) => leader === agent && positive !== (owner === agent));
  const confidences = (some: Trial[]) => some.map(({ confidence }) => Math.min(confidence, highestThreshold));
  const measures = bestThreshold(confidences(won), confidences(stolen), own.length);
  const counted = { positives: examples.length, negatives: counterExamples.length, ...measures };
  if (measures.f1 >= least.f1) return { agent: name, status: 'ok', ...counted };

  const others = [...own.map(({ leader }) => leader), ...stolen.map(({ owner }) => owner)];
  const rival = agents[commonest(others.filter((other) => other >= 0 && other !== agent)) ?? -1]?.name;
  const fix = rival
    ? `Reword the examples of ${name} and ${rival} so that each uses words the other does not, or merge the two.`
    : `Give ${name} more examples that share its key words, and reword those that read like its counter-examples.`;
  return { agent: name, status: 'conflict', ...counted, rival, fix };
}

/** Sets the thresholds in a build's tables, and reports on the agents that have one. */
export function calibrate(build: Build, agents: readonly Agent[]): AgentCalibration[] {
  const involving = new Map(agents.flatMap((agent, place) => (hasEnough(agent) ? [[place, [] as Trial[]]] : [])));
  if (involving.size === 0) return [];
  for (const trial of trialsOf(build, agents)) {
    involving.get(trial.owner)?.push(trial);
    if (trial.leader !== trial.owner) involving.get(trial.leader)?.push(trial);
  }
  return Array.from(involving, ([agent, trials]) => {
    const calibration = calibrationOf(agents, agent, trials);
    build.tables.thresholds[agent] = calibration.status === 'ok' ? calibration.threshold : Number.POSITIVE_INFINITY;
    return calibration;
  });
}

/** Adds the agents that have too few examples to those that were calibrated. */
export function withExcluded(agents: readonly Agent[], calibrated: AgentCalibration[]): AgentCalibration[] {
  const byName = new Map(calibrated.map((calibration) => [calibration.agent, calibration]));
  const fix = `For a threshold of its own, give it ${least.positives} examples and ${least.negatives} counter-examples.`;
  return agents
    .filter(({ manual }) => !manual)
    .map(({ name, origin, examples, counterExamples }) => {
      const counted = { positives: examples.length, negatives: counterExamples.length };
      const advice = origin === 'packaged' ? {} : { fix };
      return byName.get(name) ?? { agent: name, status: 'excluded', ...counted, threshold: bars.hint, ...advice };
    });
}
