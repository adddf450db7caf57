import table from 'routeslip:commands';
import { Command, CommanderError } from 'commander';
import { RouteslipError } from '../support/errors.ts';
import { exitCodes } from './exit.ts';
import { type CommonOptions, withOptions } from './options.ts';
import { failureOf, noteError, printJson, stderr, stdout } from './output.ts';

/** Runs one command line. It never rejects and never calls `process.exit`, so output is flushed whole. */
export async function main(args: string[]): Promise<void> {
  try {
    const ordered = commandFirst(args);
    await (await programFor(ordered[0])).parseAsync(ordered, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return;
    const failure = error instanceof CommanderError ? usageError(error) : error;
    noteError(failure);
    if (args.includes('--json')) printJson(failureOf(failure));
    process.exitCode = exitCodes.usage;
  }
}

/** The common options may also stand before the command. */
function commandFirst(args: string[]): string[] {
  let at = 0;
  while (args[at]?.startsWith('--')) at += ['--agents', '--session', '--temporal'].includes(args[at] ?? '') ? 2 : 1;
  const name = args[at];
  return name && table.has(name) ? [name, ...args.toSpliced(at, 1)] : args;
}

/** Loads only the command in hand. Anything else is help, a mistake or the interactive session. */
async function programFor(first = ''): Promise<Command> {
  const program = new Command('routeslip')
    .exitOverride()
    .enablePositionalOptions()
    .configureOutput({
      writeOut: (text) => stdout().write(text),
      writeErr: (text) => stderr().write(text),
      outputError: () => {},
    });
  for (const [name, load] of table) {
    if (name === first || !table.has(first)) (await load()).default(program.command(name));
  }
  if (table.has(first)) return program;
  (await import('./help.ts')).describeProgram(program);
  return withOptions(program, 'agents', 'session', 'trust', 'temporal').action(async (options: CommonOptions) => {
    await (await import('./session.ts')).converse(options);
  });
}

function usageError({ code, message }: CommanderError): RouteslipError {
  // Commander has already shown the help of a group that was named without one of its commands.
  const cause = code === 'commander.help' ? 'name one of its commands' : message.replace(/^error: /, '');
  const isTask = /^unknown option '[^\s']*\s/.test(cause);
  const advice = isTask ? 'Put -- before a task that starts with a dash.' : 'Add --help to see the usage.';
  return new RouteslipError('usage', `${cause}\n${advice}`);
}
