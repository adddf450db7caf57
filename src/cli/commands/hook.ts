import type { Command } from 'commander';
import { examples, groups } from '../options.ts';

/** For help, and for options that stand before the command. Otherwise the bin starts the hook without commander. */
export default function hook(command: Command): void {
  command
    .helpGroup(groups.faces)
    .description("Read a host's prompt event on stdin, and hint at what fits")
    .option('--host [name]', 'claude (the default), codex or gemini')
    .option('--agents [file]', 'read this file instead of the nearest agents.yaml')
    .option('--session [id]', "apply this session's corrections instead of the current one's")
    .allowUnknownOption()
    .allowExcessArguments()
    .addHelpText('after', examples(`echo '{"prompt": "review this diff"}' | routeslip hook`))
    .action(async () => {
      const { runHook } = await import('../../hosts/hook/run.ts');
      await runHook(command.parent?.args.slice(1) ?? []);
    });
}
