import { resolve } from 'node:path';
import type { Command } from 'commander';
import { type CommonOptions, examples, groups, placeOf, withOptions } from '../options.ts';
import { report } from '../output.ts';

export default function model(command: Command): void {
  withOptions(command).helpGroup(groups.setUp).description('Fetch, inspect or remove the model that routes by meaning');
  const subcommand = (name: string) => withOptions(command.command(name), 'json');
  const optionsOf = (own: Command): CommonOptions => own.optsWithGlobals();

  subcommand('pull')
    .description('Fetch the model and its runtime, and use them from now on')
    .argument('[folder]', 'take the model from this folder: tokenizer.json, and ONNX weights')
    .addHelpText('after', examples('routeslip model pull', 'routeslip model pull ./all-MiniLM-L6-v2'))
    .action((folder: string | undefined, _, own: Command) => pull(folder, optionsOf(own)));
  subcommand('status')
    .description('Say whether a model is there and sound')
    .action((_, own: Command) => status(optionsOf(own)));
  subcommand('remove')
    .description('Delete the model, its runtime and the cached vectors')
    .action((_, own: Command) => remove(optionsOf(own)));
}

async function pull(folder: string | undefined, options: CommonOptions): Promise<void> {
  const { pullWithProgress } = await import('../pulling.ts');
  await pullWithProgress(placeOf(options), folder === undefined ? undefined : resolve(folder));
  await status(options);
}

async function status(options: CommonOptions): Promise<void> {
  const { modelStatus } = await import('../../routing/meaning/pull.ts');
  const { statusLines } = await import('../pulling.ts');
  const found = await modelStatus(placeOf(options).state);
  report(options, found, () => statusLines(found));
}

async function remove(options: CommonOptions): Promise<void> {
  (await import('../../routing/meaning/pull.ts')).removeModel(placeOf(options).state);
  await status(options);
}
