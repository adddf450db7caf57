import type { Command } from 'commander';
import { type CommonOptions, groups, placeOf, withOptions } from '../options.ts';
import { report } from '../output.ts';

export default function doctor(command: Command): void {
  withOptions(command, 'agents', 'json')
    .helpGroup(groups.look)
    .description('Show which runner each agent would use, and what is broken, shadowed or overlapping')
    .action(async (options: CommonOptions) => {
      const { checkUp, describeCheckup } = await import('../checkup.ts');
      const checkup = await checkUp(placeOf(options));
      report(options, checkup, () => describeCheckup(checkup));
    });
}
