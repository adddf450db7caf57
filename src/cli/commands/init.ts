import { lstatSync } from 'node:fs';
import { type Command, Option } from 'commander';
import type { Chosen } from '../../registry/own-file.ts';
import { ownAgentsFile } from '../../registry/place.ts';
import { RouteslipError } from '../../support/errors.ts';
import { safe } from '../../support/text.ts';
import { type CommonOptions, examples, groups, placeOf, repeated, withOptions } from '../options.ts';
import { canPrompt, report } from '../output.ts';

interface InitOptions extends CommonOptions {
  routingMode?: Chosen['routingMode'];
  prefer?: string[];
  exclude?: string[];
  yes?: boolean;
}

export default function init(command: Command): void {
  withOptions(command, 'agents', 'json')
    .helpGroup(groups.setUp)
    .description('Write an agents.yaml for this project, starting from the packaged agents')
    .addOption(
      new Option('--routing-mode <mode>', 'when to ask who should take a task').choices(['context', 'auto', 'ask']),
    )
    .option('--prefer <name>', 'a plugin or agent for priorityOrder (repeatable, in order)', repeated)
    .option('--exclude <plugin>', 'a plugin to leave out (repeatable)', repeated)
    .option('-y, --yes', 'ask nothing')
    .addHelpText('after', examples('routeslip init', 'routeslip init --routing-mode auto --prefer superpowers'))
    .action(run);
}

async function run(options: InitOptions): Promise<void> {
  const place = placeOf(options);
  const file = ownAgentsFile(place);
  if (lstatSync(file, { throwIfNoEntry: false })) {
    const advice = 'Edit it, or move it away first.';
    throw new RouteslipError('refused', `${file} already exists, and is left as it is. ${advice}`);
  }
  const given: Chosen = {
    routingMode: options.routingMode,
    priorityOrder: options.prefer,
    excludePlugins: options.exclude,
  };
  const mayAsk = canPrompt(options) && !options.yes;
  const isOpen = mayAsk && Object.values(given).every((value) => value === undefined);
  const chosen = isOpen ? await (await import('../preference-prompts.ts')).askForPreferences(place) : given;

  const { createFile, starterText } = await import('../../registry/own-file.ts');
  createFile(file, starterText(chosen));
  report(options, { file }, () => [`Wrote ${safe(file)}`, 'Edit its agents, then run `routeslip trust`.']);
  if (options.json) return;
  const [{ offerModel }, { readKey }] = await Promise.all([import('../model-offer.ts'), import('../keys.ts')]);
  await offerModel(place, mayAsk ? { ask: readKey } : undefined);
}
