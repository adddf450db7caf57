import type { Command } from 'commander';
import { didYouMean } from '../registry/names.ts';
import { RouteslipError } from '../support/errors.ts';
import { readText } from '../support/files.ts';
import { packaged } from '../support/paths.ts';
import { oneLine } from '../support/text.ts';
import { examples, groups } from './options.ts';

const description = `One sentence in; the right agent, or an approved chain of them, out.
With no command, starts an interactive session.`;

const closing = `${examples(
  'routeslip run "review the parser and then document it"',
  'routeslip route --explain "why does the build fail"',
  'routeslip correct doc-writer',
)}

Exit codes:
  0 completed             1 aborted or rejected  2 bad usage, settings or answer
  3 waiting for a person  4 no agent fits        5 finished with skipped steps`;

/** What `routeslip --help`, `--version` and a mistyped command say. */
export function describeProgram(program: Command): void {
  const order: string[] = Object.values(groups);
  const place = (command: Command) => order.indexOf(command.helpGroup()) - (command.name() === 'run' ? 1 : 0);
  (program.commands as Command[]).sort((one, other) => place(one) - place(other));
  program
    .description(description)
    .configureHelp({
      subcommandTerm: (command) => `${command.name()} ${command.usage().replace('[options]', '').trim()}`,
    })
    .version(JSON.parse(readText(packaged('package.json'))).version)
    .commandsGroup(groups.look)
    .helpCommand('help [command]', 'Show how to use a command')
    .addHelpText('after', closing)
    .allowExcessArguments()
    .hook('preAction', () => refuseStrayWord(program));
}

function refuseStrayWord({ args: [typed], commands }: Command): void {
  if (typed === undefined) return;
  const word = oneLine(typed, 40);
  const names = commands.map((command) => command.name());
  const advice = didYouMean(names, word) || ' To dispatch a task, use: routeslip run "the task"';
  throw new RouteslipError('usage', `There is no command "${word}".${advice}`);
}
