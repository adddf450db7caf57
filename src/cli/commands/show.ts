import type { Command } from 'commander';
import { type CommonOptions, count, examples, groups, withOptions } from '../options.ts';
import { print, printJson } from '../output.ts';
import { printOutput, printVerbatim } from '../results.ts';
import { style } from '../style.ts';
import { nextLines } from '../views/next.ts';
import { runLines } from '../views/run.ts';

export default function show(command: Command): void {
  withOptions(command, 'json', 'temporal')
    .helpGroup(groups.look)
    .description('Show a run: its steps, their outputs and what it waits for')
    .argument('<run>', "the run's id")
    .option('--packet <n>', 'show the Routed Task packet of this step instead', count)
    .addHelpText('after', examples('routeslip show RUN --packet 2'))
    .action(showRun);
}

async function showRun(id: string, options: CommonOptions & { packet?: number }): Promise<void> {
  const { catalogIfSound, showsReasons, withCoordinator } = await import('../terminal.ts');
  await withCoordinator(options, async (coordinator) => {
    if (options.packet) {
      const packet = await coordinator.packet(id, options.packet);
      return options.json ? printJson({ packet }) : printVerbatim(packet);
    }
    const run = await coordinator.get(id);
    if (options.json) return printJson(run);
    print([...runLines(run, { style, reasons: showsReasons(await catalogIfSound(coordinator)) }), ''].join('\n'));
    for (const step of run.steps) printOutput(run, step);
    for (const line of nextLines(run, options, style)) print(line);
  });
}
