import type { Command } from 'commander';
import type { Correction } from '../../../machines/work.ts';
import { type CommonOptions, count, examples, groups, withOptions } from '../options.ts';
import { report } from '../output.ts';
import { style } from '../style.ts';
import { columns, oneLine } from '../text.ts';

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
          report(
            options,
            undone,
            () => `Forgot that "${oneLine(undone.request, 60)}" goes to ${oneLine(undone.agent)}.`,
          );
        } else {
          const all = coordinator.corrections(session);
          report(options, all, () => (all.length > 0 ? table(all) : 'This session has no corrections.'));
        }
      });
    });
}

function table(all: Correction[]): string[] {
  const rows = all.map(({ id, agent, from = '', request }) => [
    `${id}`,
    oneLine(agent),
    oneLine(from),
    oneLine(request, 70),
  ]);
  return columns([['ID', 'AGENT', 'INSTEAD OF', 'REQUEST'].map(style.dim), ...rows]);
}
