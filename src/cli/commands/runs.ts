import { type Command, Option } from 'commander';
import type { Status } from '../../../machines/values.ts';
import { plural } from '../../support/text.ts';
import { statuses } from '../exit.ts';
import { amount, type CommonOptions, count, examples, groups, withOptions } from '../options.ts';
import { report } from '../output.ts';
import { style } from '../style.ts';
import { runTable } from '../views/run.ts';

interface Flags extends CommonOptions {
  limit?: number;
  status?: Status[];
  prune?: number;
}

export default function runs(command: Command): void {
  withOptions(command, 'session', 'json', 'temporal')
    .helpGroup(groups.look)
    .description('List runs, newest first, or remove old ones')
    .option('--limit <n>', 'list at most this many; 100 by default', count)
    .addOption(new Option('--status <status...>', 'list only these').choices(statuses))
    .addOption(
      new Option('--prune <days>', 'remove every run that ended more than this many days ago')
        .argParser(amount)
        .conflicts(['limit', 'status', 'session']),
    )
    .addHelpText(
      'after',
      examples('routeslip runs --status awaiting-approval awaiting-recovery', 'routeslip runs --prune 30'),
    )
    .action(async (flags: Flags) => {
      const { session, status, limit, prune } = flags;
      await (await import('../terminal.ts')).withCoordinator(flags, async (coordinator) => {
        if (prune === undefined) {
          const found = await coordinator.runs({ session, status, limit });
          report(flags, found, () => (found.length > 0 ? runTable(found, style) : 'No runs.'));
        } else {
          const pruned = await coordinator.prune(prune);
          report(flags, { pruned }, () => `Removed ${plural(pruned, 'run')}.`);
        }
      });
    });
}
