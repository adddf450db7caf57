import { type Command, Option } from 'commander';
import type { Mode } from '../../../machines/values.ts';
import { type AnswerFlags, answer, answerCommand } from '../answering.ts';
import { examples } from '../options.ts';

const modes: Record<Mode, string> = {
  parallel: 'run independent steps side by side',
  primary: 'give the whole request to the primary agent alone',
  sequential: 'run the steps in order, even if the run asked for --parallel',
};
const names = Object.keys(modes) as Mode[];

export default function approve(command: Command): void {
  answerCommand(command, 'Run a plan that waits for approval').option(
    '--plan <file>',
    'run these steps instead: `steps: [{ agent, task }]`',
  );
  for (const name of names) {
    command.addOption(new Option(`--${name}`, modes[name]).conflicts(names.filter((other) => other !== name)));
  }
  command
    .addHelpText('after', examples('routeslip approve RUN --revision 1', 'routeslip approve RUN --plan plan.yaml'))
    .action(async (id: string, flags: AnswerFlags & { plan?: string } & Partial<Record<Mode, boolean>>) => {
      const plan = await (await import('../submitting.ts')).planIn(flags.plan);
      await answer(id, 'approve', flags, { plan, mode: names.find((name) => flags[name]) });
    });
}
