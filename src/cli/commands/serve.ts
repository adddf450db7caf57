import { type Command, InvalidArgumentError } from 'commander';
import type { Coordinator } from '../../runs/api.ts';
import { RouteslipError } from '../../support/errors.ts';
import { plural, safe } from '../../support/text.ts';
import { type CommonOptions, count, examples, groups, placeOf, withOptions } from '../options.ts';
import { canPrompt, note, print } from '../output.ts';

interface Flags extends CommonOptions {
  port: number;
  concurrency?: number;
}

export default function serve(command: Command): void {
  withOptions(command, 'agents', 'session', 'json', 'trust', 'temporal')
    .helpGroup(groups.faces)
    .description('Serve the web console and the HTTP API on this machine')
    .option('--port <n>', 'the port on 127.0.0.1; 0 picks a free one', port, 7688)
    .option('--concurrency <n>', 'how many steps may run at once; 16 by default', count)
    .addHelpText('after', examples('routeslip serve', 'routeslip serve --port 0 --json --trust'))
    .action(run);
}

function port(value: string): number {
  if (!/^\d{1,5}$/.test(value) || Number(value) > 65_535) throw new InvalidArgumentError('Give 0 to 65535.');
  return Number(value);
}

async function run(flags: Flags): Promise<void> {
  const token = takeToken();
  if (flags.session) process.env.ROUTESLIP_SESSION = flags.session;
  const trust = await settleTrust(flags);
  const { withCoordinator } = await import('../terminal.ts');
  const options = { ...trust, concurrency: flags.concurrency };
  await withCoordinator(flags, (coordinator) => serveUntilStopped(coordinator, flags, token), options);
}

/** The user's own token, if any. It leaves the environment, so that no agent is handed the means to approve plans. */
function takeToken(): string | undefined {
  const token = process.env.ROUTESLIP_TOKEN;
  delete process.env.ROUTESLIP_TOKEN;
  if (token === undefined || /^[\w.~-]{16,}$/.test(token)) return token;
  throw new RouteslipError('config', 'ROUTESLIP_TOKEN must be 16 or more letters, digits or any of _ . ~ -');
}

/** A server outlives what the user looked at, so `--trust` covers only this project as it is now. */
async function settleTrust(flags: Flags) {
  const place = placeOf(flags);
  const { runnable } = await (await import('../../routing/catalog.ts')).openCatalog(place);
  if (!flags.trust && !flags.temporal) {
    const { readKey } = await import('../keys.ts');
    if (canPrompt(flags)) await (await import('../trust-prompt.ts')).askForTrust(place, { ask: readKey });
    (await import('../../registry/trust.ts')).requireTrust(place, runnable);
  }
  return { requireTrust: true, vouched: flags.trust ? runnable : undefined };
}

async function serveUntilStopped(coordinator: Coordinator, flags: Flags, token?: string): Promise<void> {
  const { startServer } = await import('../../web/server.ts');
  const { pickUpRuns } = await import('../../web/pick-up.ts');
  const stopped = new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, resolve);
  });
  const server = await startServer(coordinator, { port: flags.port, token });
  try {
    const { picked, faults } = await pickUpRuns(coordinator, placeOf(flags).cwd);
    note(faults.map(safe));
    if (picked > 0) note(`Picked up ${plural(picked, 'run')}.`);
    if (!flags.json) note('Open this link to sign in. Whoever has it can run your agents. Ctrl-C stops the server.');
    // One line even at a terminal, since the reader of a stream that stays open can only go by lines.
    print(
      flags.json ? JSON.stringify({ url: server.url, token: server.token }) : `${server.url}/#token=${server.token}`,
    );
    await stopped;
  } finally {
    server.close();
  }
}
