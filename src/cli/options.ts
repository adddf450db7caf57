import { type Command, InvalidArgumentError, Option } from 'commander';
import { locate, type Place } from '../registry/place.ts';

export interface CommonOptions {
  agents?: string;
  session?: string;
  json?: boolean;
  trust?: boolean;
  temporal?: string;
}

/** The headings of `routeslip --help`, in order. A command joins one with `helpGroup`. */
export const groups = {
  work: 'Route and dispatch:',
  answer: 'Answer a waiting run:',
  look: 'Look:',
  setUp: 'Set up and tune:',
  faces: 'Other faces:',
} as const;

const common: Record<keyof CommonOptions, [flags: string, description: string]> = {
  agents: ['--agents <file>', 'read this file instead of the nearest agents.yaml'],
  session: ['--session <id>', "use this session instead of the project's current one"],
  json: ['--json', 'print one JSON value and nothing else on stdout'],
  trust: ['--trust', 'trust this project for this one command'],
  temporal: ['--temporal <address>', 'keep runs on this Temporal server, whose workers do the steps'],
};

/**
 * Every command accepts the common options, so a script can pass the same ones to each; help lists those in `shown`.
 * Only `--temporal` is refused where it is not shown, since ignoring it would act on the wrong runs.
 */
export function withOptions(command: Command, ...shown: (keyof CommonOptions)[]): Command {
  for (const [flags, description] of Object.values(common)) {
    const option = new Option(flags, description);
    const listed = shown.some((name) => name === option.name());
    if (option.required) option.argParser(filled);
    if (listed || option.name() !== 'temporal') command.addOption(option.hideHelp(!listed));
  }
  return command;
}

export const placeOf = (options: CommonOptions): Place => locate({ agentsFile: options.agents });

/** For `command.addHelpText('after', ...)`. */
export const examples = (...lines: string[]): string => `\nExamples:\n${lines.map((line) => `  ${line}`).join('\n')}`;

/** Parses an option that may be given several times. */
export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** Parses a whole number from 1 up. */
export function count(value: string): number {
  if (!/^[1-9]\d{0,14}$/.test(value)) throw new InvalidArgumentError('Give a whole number, from 1 up.');
  return Number(value);
}

/** Parses a number from 0 up. */
export function amount(value: string): number {
  const number = value.trim() ? Number(value) : Number.NaN;
  if (!Number.isFinite(number) || number < 0) throw new InvalidArgumentError('Give a number, such as 2 or 0.5.');
  return number;
}

// An unset shell variable must not quietly mean the default.
function filled(value: string): string {
  if (!value) throw new InvalidArgumentError('It is empty.');
  return value;
}
