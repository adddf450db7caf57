import { type Command, Option } from 'commander';
import type { CorrectOptions } from '../../runs/api.ts';
import { givenAt } from '../answering.ts';
import { type CommonOptions, count, examples, groups, withOptions } from '../options.ts';
import { note, printJson } from '../output.ts';

type Flags = CommonOptions & Pick<CorrectOptions, 'run' | 'step' | 'revision' | 'request' | 'keep'> & { yes?: boolean };

export default function correct(command: Command): void {
  withOptions(command, 'agents', 'session', 'json', 'trust', 'temporal')
    .helpGroup(groups.work)
    .description("Give the session's last run to another agent, and remember that")
    .argument('<agent>', 'the agent that should have had it')
    .option('--step <n>', 'the step of a chain', count)
    .option('--run <id>', 'this run instead of the last')
    .option('--revision <n>', 'refuse if the run has changed since this revision', count)
    .addOption(
      new Option('--request <text>', 'only teach that this request is for the agent').conflicts([
        'run',
        'step',
        'revision',
      ]),
    )
    .option('--keep', 'also add the request to agents.yaml as an example')
    .option('-y, --yes', 'approve the corrected plan, unless a step is unsure')
    .addHelpText(
      'after',
      examples(
        'routeslip correct doc-writer --step 2',
        'routeslip correct ci-helper --request "why is main red" --keep',
      ),
    )
    .action(correctRoute);
}

async function correctRoute(agent: string, flags: Flags): Promise<void> {
  const { conclude, withTerminal } = await import('../terminal.ts');
  const { approveAgain, correct } = await import('../correcting.ts');
  const { attend } = await import('../attend.ts');
  const { step, revision, request, keep } = flags;
  await withTerminal(flags, async (terminal, catalog) => {
    const { correction, run } = await correct(terminal, agent, {
      run: flags.run,
      step,
      revision,
      request,
      keep,
      givenAt,
      catalog,
    });
    if (keep) note('The request is now an example in agents.yaml, for every session.');
    if (run) conclude(terminal, await attend(terminal, flags.yes ? await approveAgain(terminal, run) : run));
    else if (flags.json) printJson(correction);
  });
}
