import type { Command } from 'commander';
import { aboutRun } from '../answering.ts';
import type { CommonOptions } from '../options.ts';

export default function resume(command: Command): void {
  aboutRun(command, 'Pick up a run that waits, or whose process died').action(
    async (id: string, options: CommonOptions) => {
      const { dispatching } = await import('../attend.ts');
      await dispatching(options, ({ coordinator }, seen) => coordinator.resume(id, seen));
    },
  );
}
