import { type Command, Option } from 'commander';
import { amount, examples, groups, repeated, withOptions } from '../options.ts';
import type { RunOptions } from '../submitting.ts';

export default function run(command: Command): void {
  withOptions(command, 'agents', 'session', 'json', 'trust', 'temporal')
    .helpGroup(groups.work)
    .description('Send a task to the right agent, or to a chain that you approve')
    .argument('[task...]', 'what should be done; - reads it from stdin')
    .option('-y, --yes', 'approve the plan, unless a step is unsure')
    .addOption(new Option('--agent <name>', 'send the whole task to this agent').conflicts('plan'))
    .option('--plan <file>', 'run these steps as given: `steps: [{ agent, task }]`')
    .option('--file <path>', 'a file that the task is about (repeatable)', repeated)
    .option('--constraint <text>', 'a rule that every step is told (repeatable)', repeated)
    .option(
      '--context <text>',
      'background for the agents, such as the conversation so far',
      (text, earlier?: string) => (earlier === undefined ? text : `${earlier}\n${text}`),
    )
    .option('--parallel', 'run independent steps side by side')
    .addOption(
      new Option('--on-failure <action>', 'what follows a failed step; ask by default').choices([
        'ask',
        'abort',
        'skip',
      ]),
    )
    .option('--budget <dollars>', 'stop before a step that would spend more than this in all', amount)
    .addHelpText(
      'after',
      examples(
        'routeslip run "review this change" --file src/parser.ts',
        'routeslip run "write the parser and then document it" --yes',
        'routeslip run "no, this should go to doc-writer instead"',
        'routeslip run - --json --trust < task.txt',
      ),
    )
    .action(async (words: string[], options: RunOptions) =>
      (await import('../submitting.ts')).submitTask(words, options),
    );
}
