import type { Command } from 'commander';
import { examples, groups, repeated, withOptions } from '../options.ts';
import { type RouteOptions, routeLines, routeOne } from '../routing.ts';

export default function route(command: Command): void {
  withOptions(command, 'agents', 'session', 'json')
    .helpGroup(groups.work)
    .description('Decide who should do a task, and run nothing')
    .argument('[task...]', 'what should be done; - reads it from stdin')
    .option('--file <path>', 'a file that the task is about (repeatable)', repeated)
    .option('--explain', 'show what each scorer gave each candidate')
    .option('--jsonl', 'read {"request": "..."} lines from stdin and print a decision for each')
    .addHelpText(
      'after',
      examples('routeslip route --explain "why does the build fail"', 'routeslip route --jsonl < requests.jsonl'),
    )
    .action((words: string[], options: RouteOptions) => (options.jsonl ? routeLines : routeOne)(words, options));
}
