import type { Command } from 'commander';
import { type CommonOptions, count, examples, groups, withOptions } from '../options.ts';
import { report } from '../output.ts';
import { style } from '../style.ts';
import { correctionLines, undoneLine } from '../views/corrections.ts';

export default function corrections(command: Command): void {
  withOptions(command, 'session', 'json')
    .helpGroup(groups.look)
    .description("List this session's corrections, or undo one")
    .option('--undo [id]', 'forget this correction; the latest by default', count)
    .addHelpText('after', examples('routeslip corrections --undo 2'))
    .action(async (options: CommonOptions & { undo?: number | true }) => {
      const { session, undo } = options;
      await (await import('../terminal.ts')).withCoordinator(options, (coordinator) => {
        if (undo) {
          const undone = coordinator.forget({ session, id: undo === true ? undefined : undo });
          report(options, undone, () => undoneLine(undone));
        } else {
          const all = coordinator.corrections(session);
          report(options, all, () => correctionLines(all, style));
        }
      });
    });
}
