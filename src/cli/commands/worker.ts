import type { Command } from 'commander';
import { count, examples, groups, withOptions } from '../options.ts';
import type { WorkerFlags } from '../working.ts';

const list = (value: string, earlier: string[] = []) => [
  ...earlier,
  ...value
    .split(',')
    .map((name) => name.trim())
    .filter(Boolean),
];

export default function worker(command: Command): void {
  withOptions(command, 'agents', 'json', 'trust')
    .helpGroup(groups.faces)
    .description("Serve this machine's agents to runs on Temporal")
    .requiredOption('--temporal <address>', 'the Temporal server, as host:port')
    .option('--only <names>', 'serve just these agents, separated by commas', list)
    .option('--concurrency <steps>', 'how many steps may run at once; 16 by default', count)
    .addHelpText('after', examples('routeslip worker --temporal 127.0.0.1:7233 --only code-reviewer,doc-writer'))
    .action(async (options: WorkerFlags) => (await import('../working.ts')).work(options));
}
