import { Argument, type Command } from 'commander';
import type { SetupHost } from '../../hosts/setup/setup.ts';
import { HOSTS } from '../../registry/discovery/places.ts';
import { safe } from '../../support/text.ts';
import { type CommonOptions, examples, groups, withOptions } from '../options.ts';
import { report } from '../output.ts';

const nextSteps: Record<SetupHost, string> = {
  claude: 'Its next session has the hints, the tools and /routeslip:route.',
  codex: 'Codex runs the hook once you have reviewed and trusted it there.',
  gemini: 'Its next session has the hints and the tools.',
  pi: 'Its next session has the tools and /assign-agent.',
};

export default function setup(command: Command): void {
  withOptions(command, 'json')
    .helpGroup(groups.setUp)
    .description('Make routeslip part of a coding agent, for this user')
    .addArgument(new Argument('<host>', 'the coding agent').choices(Object.keys(nextSteps)))
    .option('--undo', 'take it out again')
    .addHelpText('after', examples('routeslip setup claude', 'routeslip setup codex --undo'))
    .action(run);
}

async function run(host: SetupHost, options: CommonOptions & { undo?: boolean }): Promise<void> {
  const { setUp } = await import('../../hosts/setup/setup.ts');
  const { undo = false } = options;
  const changed = setUp(host, process.env, undo);
  const { title } = HOSTS[host];
  const outcome = undo ? `${title} is not set up now.` : `${title} is set up. ${nextSteps[host]}`;
  const lines = changed.length > 0 ? changed.map((path) => `Changed ${safe(path)}`) : ['Nothing had to change.'];
  report(options, { host, setUp: !undo, changed }, () => [...lines, outcome]);
}
