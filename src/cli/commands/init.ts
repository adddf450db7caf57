import { lstatSync } from 'node:fs';
import type { Command } from 'commander';
import { ownAgentsFile } from '../../registry/place.ts';
import { RouteslipError } from '../../support/errors.ts';
import { type CommonOptions, groups, placeOf, withOptions } from '../options.ts';
import { report } from '../output.ts';
import { safe } from '../text.ts';

export default function init(command: Command): void {
  withOptions(command, 'agents', 'json')
    .helpGroup(groups.setUp)
    .description('Write an agents.yaml for this project, starting from the packaged agents')
    .action(run);
}

async function run(options: CommonOptions): Promise<void> {
  const file = ownAgentsFile(placeOf(options));
  if (lstatSync(file, { throwIfNoEntry: false })) {
    throw new RouteslipError(
      'refused',
      `${file} already exists, and is left as it is. Edit it, or move it away first.`,
    );
  }
  const { createFile, starterText } = await import('../../registry/own-file.ts');
  createFile(file, starterText());
  report(options, { file }, () => [`Wrote ${safe(file)}`, 'Edit its agents, then run `routeslip trust`.']);
}
