import type { Command } from 'commander';
import { safe } from '../../support/text.ts';
import { type CommonOptions, groups, placeOf, withOptions } from '../options.ts';
import { report } from '../output.ts';

export default function trust(command: Command): void {
  withOptions(command, 'agents', 'json')
    .helpGroup(groups.setUp)
    .description('Let routeslip dispatch in this project, and show what may run')
    .option('--revoke', 'withdraw the trust')
    .option('--show', 'only show what may run, and whether it is trusted')
    .action(run);
}

async function run(options: CommonOptions & { revoke?: boolean; show?: boolean }): Promise<void> {
  const { grantTrust, isTrusted, revokeTrust } = await import('../../registry/trust.ts');
  const place = placeOf(options);
  const { root, agentsFile } = place;
  if (options.revoke) {
    revokeTrust(place);
    return report(options, { root, trusted: false }, () => `${safe(root)} is not trusted now.`);
  }

  const { loadRegistry } = await import('../../registry/load.ts');
  const { describeMayRun, whatMayRun } = await import('../what-may-run.ts');
  const { agents, settings, runnable } = await loadRegistry(place);
  if (!options.show) grantTrust(place, runnable);
  const trusted = isTrusted(place, runnable);
  const mayRun = whatMayRun(agents, settings);
  report(options, { root, agentsFile, trusted, ...mayRun }, () => [
    `What ${place.packaged ? 'the packaged agents' : safe(agentsFile)} may run:`,
    ...describeMayRun(mayRun),
    trusted
      ? `${safe(root)} is trusted until this changes. Undo it with \`routeslip trust --revoke\`.`
      : `${safe(root)} is not trusted.`,
  ]);
}
