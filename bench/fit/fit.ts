/**
 * Fits the confidence model and writes src/routing/scoring/fitted.ts. It first reports each suite as judged by a model
 * that was fitted without it.
 *
 *   npx tsx bench/fit/fit.ts DATA_FOLDER [STATE_FOLDER_WITH_A_MODEL]
 *
 * Without a model, the weights for ranking with one stay as they are.
 */
import { writeFileSync } from 'node:fs';
import { Build } from '../../src/routing/index/build.ts';
import { profilesOf } from '../../src/routing/index/profile.ts';
import { meaningScorer } from '../../src/routing/meaning/scorer.ts';
import { bars, chancesOf, type Model } from '../../src/routing/scoring/confidence.ts';
import { type Contest, type Evidence, evidenceOf } from '../../src/routing/scoring/evidence.ts';
import { fitted } from '../../src/routing/scoring/fitted.ts';
import { closenessOf, fieldOf } from '../../src/routing/scoring/ranker.ts';
import { rankingOf } from '../../src/routing/scoring/ranking.ts';
import { packaged } from '../../src/support/paths.ts';
import { fitLogistic } from './logistic.ts';
import { readSuites, type Suite, variantsOf } from './suites.ts';

interface Sample {
  suite: string;
  variant: string;
  inScope: boolean;
  right: boolean;
  /** Undefined when nothing matched. */
  seen?: { contest: Contest; evidence: Evidence; bar: number };
}

const ridge = 1e-4;

type Signs = Partial<Record<keyof Evidence, number>>;

const signed = (sign: number, ...entries: (keyof Evidence)[]): Signs =>
  Object.fromEntries(entries.map((entry) => [entry, sign]));

/** Which way each entry may push, so that the model stays sensible on registries unlike any that it was fitted to. */
const inBoth: Signs = {
  ...signed(1, 'score', 'leadOverTenth', 'matched', 'strongest', 'named', 'closeness'),
  ...signed(-1, 'matchedNone', 'unknown', 'knownToOthers', 'unknownToRich'),
  ...signed(
    0,
    'constant',
    'triggered',
    'triggerLeads',
    'length',
    'crowd',
    'richness',
    'examples',
    'distinctness',
    'curated',
  ),
  ...signed(0, 'scoreInCrowd', 'scoreWithExamples', 'scoreWhenCurated', 'closenessInCrowd', 'closenessWithExamples'),
};
const signs: Record<keyof Model, Signs> = {
  // Margins have no say here: two agents that tie may both fit.
  fits: inBoth,
  right: {
    ...inBoth,
    ...signed(1, 'margin', 'lead', 'leadOverThird', 'closenessLead'),
    ...signed(0, 'marginInCrowd', 'marginWithExamples', 'marginWhenDistinct', 'leadWhenCurated'),
  },
};

async function samplesOf({ name, variant, agents, cases }: Suite, state?: string): Promise<Sample[]> {
  const names = agents.map((agent) => agent.name);
  const field = fieldOf(new Build(agents).tables, names, (place) => agents[place]!);
  const meaning = state ? await meaningScorer({ state, profiles: () => profilesOf(agents) }) : undefined;
  if (state && !meaning) throw new Error(`There is no model in ${state}.`);
  const samples: Sample[] = [];
  for (const { text, agent } of cases) {
    const closeness = meaning && (await closenessOf(field, { text }, meaning));
    const { contest } = rankingOf(field, { text }, closeness);
    const seen = contest && {
      contest,
      evidence: evidenceOf(field.lexicon, field.lexicon.analyse(text), contest),
      bar: bars[agents[contest.leader]!.permissions],
    };
    const right = contest !== undefined && names[contest.leader] === agent;
    samples.push({ suite: name, variant, inScope: agent !== undefined, right, seen });
  }
  return samples;
}

/** Each suite counts the same, half as published and half as its small registries. */
function fit(samples: Sample[]): Model {
  const groupOf = ({ suite, variant }: Sample) => `${suite} ${variant === 'whole'}`;
  const sizes = new Map<string, number>();
  for (const sample of samples) sizes.set(groupOf(sample), (sizes.get(groupOf(sample)) ?? 0) + 1);
  const rows = (some: Sample[], outcome: 'inScope' | 'right') =>
    some.flatMap((sample) => {
      const weight = 1 / Math.max(400, sizes.get(groupOf(sample))!);
      return sample.seen ? [{ values: Object.values(sample.seen.evidence), outcome: sample[outcome], weight }] : [];
    });
  const entries = Object.keys(samples.find(({ seen }) => seen)!.seen!.evidence) as (keyof Evidence)[];
  const signsOf = (part: keyof Model) => entries.map((entry) => signs[part][entry]);
  const inScope = samples.filter((sample) => sample.inScope);
  return {
    fits: fitLogistic(rows(samples, 'inScope'), ridge, signsOf('fits')),
    right: fitLogistic(rows(inScope, 'right'), ridge, signsOf('right')),
  };
}

function measure(samples: Sample[], model: Model) {
  const judged = samples.map(({ seen, ...sample }) => {
    const { fits, leader } = seen ? chancesOf(seen.contest, seen.evidence, model) : { fits: 0, leader: 0 };
    return { ...sample, leader, fits: fits >= bars.fits, sure: leader >= (seen?.bar ?? 1), hint: leader >= bars.hint };
  });
  type Judged = (typeof judged)[number];
  const percent = (among: (one: Judged) => boolean, value: (one: Judged) => boolean | number) => {
    const some = judged.filter(among);
    return Math.round((1000 * some.reduce((sum, one) => sum + Number(value(one)), 0)) / some.length) / 10;
  };
  const inScope = (one: Judged) => one.inScope;
  const right = (one: Judged) => one.right;
  return {
    'top-1': percent(inScope, right),
    precision: percent((one) => one.sure, right),
    coverage: percent(inScope, (one) => one.sure),
    overconfidence: percent(Boolean, (one) => one.leader - Number(one.right)),
    'right, hinted': percent(right, (one) => one.hint),
    'right, no fit': percent(right, (one) => !one.fits),
    'stray, no fit': percent(
      (one) => !one.inScope,
      (one) => !one.fits,
    ),
  };
}

async function fitAndReport(suites: Suite[], state?: string): Promise<Model> {
  const samples: Sample[] = [];
  for (const suite of suites) samples.push(...(await samplesOf(suite, state)));
  const table: Record<string, object> = {};
  for (const name of new Set(suites.map((suite) => suite.name))) {
    const model = fit(samples.filter(({ suite }) => suite !== name));
    const own = samples.filter(({ suite }) => suite === name);
    table[name] = measure(
      own.filter(({ variant }) => variant === 'whole'),
      model,
    );
    table[`${name}, cut down`] = measure(
      own.filter(({ variant }) => variant !== 'whole'),
      model,
    );
  }
  console.log(state ? 'With the model' : 'By words');
  console.table(table);
  return fit(samples);
}

const [data, state] = process.argv.slice(2);
if (!data) throw new Error('Give the data folder.');
const suites = (await readSuites(data)).flatMap((suite) => [suite, ...variantsOf(suite)]);
// The model is slow, and a fifth of the small registries is enough.
const fewer = suites.filter(({ variant }, at) => variant === 'whole' || at % 5 === 0);
const models = {
  words: await fitAndReport(suites),
  meaning: state ? await fitAndReport(fewer, state) : fitted.meaning,
};
const rounded = JSON.stringify(models, (_, value) => (typeof value === 'number' ? Number(value.toFixed(2)) : value));
writeFileSync(
  packaged('src/routing/scoring/fitted.ts'),
  `/** Written by bench/fit/fit.ts. Each list has a weight for each entry of the evidence, in its order. */
export const fitted = ${rounded};\n`,
);
