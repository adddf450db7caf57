import { type Command, InvalidArgumentError } from 'commander';
import { exitCodes } from '../exit.ts';
import { type CommonOptions, examples, groups, placeOf, withOptions } from '../options.ts';
import { note, report } from '../output.ts';

interface EvalOptions extends CommonOptions {
  minAccuracy?: number;
  minPrecision?: number;
  minCoverage?: number;
  wordsOnly?: boolean;
}

export default function evalCommand(command: Command): void {
  withOptions(command, 'agents', 'json')
    .helpGroup(groups.setUp)
    .description('Score routing on your own cases, and show the most confused agents')
    .argument('<file>', 'a case on each line: {"request": "...", "expect": ["agent"]}')
    .option('--min-accuracy <share>', 'exit 1 if accuracy is under this threshold, such as 0.9 or 90%', share)
    .option('--min-precision <share>', 'exit 1 if fewer of the unasked dispatches are right', share)
    .option('--min-coverage <share>', 'exit 1 if fewer of the one-agent requests are dispatched unasked', share)
    .option('--words-only', 'leave the embedding model out')
    .addHelpText('after', examples('routeslip eval cases.jsonl --min-accuracy 90%'))
    .action(run);
}

/** Parses 0.9, 90% or 90. */
function share(value: string): number {
  const [, digits, sign] = /^(\d{0,3}\.?\d{1,20})(%?)$/.exec(value) ?? [];
  const number = sign || Number(digits) > 1 ? Number(`${digits}e-2`) : Number(digits);
  if (!(number <= 1)) throw new InvalidArgumentError('Give a share, such as 0.9 or 90%.');
  return number;
}

async function run(file: string, options: EvalOptions): Promise<void> {
  const { openCatalog } = await import('../../routing/catalog.ts');
  const { decide } = await import('../../routing/decide.ts');
  const { evaluate } = await import('../../routing/evaluate.ts');
  const { readCases } = await import('../../routing/evaluate-cases.ts');
  const { evaluationLines, shortfallsOf } = await import('../views/evaluation.ts');
  const place = placeOf(options);
  const catalog = await openCatalog(place);
  // No corrections and no arbiter: the result must be the same for everyone, and cost nothing.
  const route = (request: string) => decide(catalog, request, { cwd: place.cwd, wordsOnly: options.wordsOnly });
  const evaluation = await evaluate(readCases(file, catalog.names), route, catalog.settings.fallback);
  const { minAccuracy: accuracy, minPrecision: precision, minCoverage: coverage } = options;
  const shortfalls = shortfallsOf(evaluation, { accuracy, precision, coverage });
  report(options, { passed: shortfalls.length === 0, ...evaluation }, () => evaluationLines(evaluation));
  note(shortfalls);
  if (shortfalls.length > 0) process.exitCode = exitCodes.stopped;
}
