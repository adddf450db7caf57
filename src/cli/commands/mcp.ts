import type { Command } from 'commander';
import { type CommonOptions, examples, groups, placeOf, withOptions } from '../options.ts';
import { noteError } from '../output.ts';

export default function mcp(command: Command): void {
  withOptions(command, 'agents', 'session', 'trust')
    .helpGroup(groups.faces)
    .description('Serve the tools to an MCP host, on stdin and stdout')
    .addHelpText('after', examples('claude mcp add routeslip -- routeslip mcp', 'routeslip mcp --agents team.yaml'))
    .action(run);
}

async function run(options: CommonOptions): Promise<void> {
  if (options.session) process.env.ROUTESLIP_SESSION = options.session;
  const vouched = options.trust ? await runnableNow(options) : undefined;
  const { Attachment } = await import('../../hosts/tools/attachment.ts');
  const { serveTools } = await import('../../hosts/mcp/server.ts');
  await serveTools(new Attachment({ agents: options.agents, vouched }));
}

/** `--trust` covers the project as it is at the start. If that cannot be read, it covers nothing and the tools say why. */
async function runnableNow(options: CommonOptions): Promise<string | undefined> {
  const { openCatalog } = await import('../../routing/catalog.ts');
  try {
    return (await openCatalog(placeOf(options))).runnable;
  } catch (error) {
    noteError(error);
    return undefined;
  }
}
