import { type CallToolResult, McpServer, type ServerContext } from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { readText } from '../../support/files.ts';
import { limits } from '../../support/limits.ts';
import { packaged } from '../../support/paths.ts';
import type { Attachment } from '../tools/attachment.ts';
import { follow, type Watch } from '../tools/following.ts';
import { failureText, patienceSeconds } from '../tools/texts.ts';
import { type Reply, runReply, type Tool } from '../tools/tool.ts';
import { tools } from '../tools/tools.ts';
import { askInCall, askInResult, canAsk, takeReply } from './approval.ts';

const instructions =
  "routeslip hands a task to the user's agents. Use route_agent to dispatch one and plan_task to see where it would " +
  'go. Approving a plan, choosing an agent and recovering from a failure are for the user to decide, never you.';

const lookingHints = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false };
/** These make a host ask its user before the call. */
const actingHints = { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: true };

/** Serves the tools on stdin and stdout until the host goes away. */
export async function serveTools(attachment: Attachment): Promise<void> {
  // A longer message ends the connection, so there is room for a request that JSON has escaped throughout.
  const transport = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: 8 * limits.requestBytes });
  const serving = serveStdio(({ era }) => serverFor(attachment, era === 'modern'), { transport });
  await new Promise<void>((gone) => {
    const { onclose } = transport;
    transport.onclose = () => {
      onclose?.();
      gone();
    };
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => gone());
  });
  await Promise.all([attachment.close(), serving.close()]);
  process.stdin.destroy();
}

function serverFor(attachment: Attachment, modern: boolean): McpServer {
  const { version } = JSON.parse(readText(packaged('package.json')));
  const server = new McpServer({ name: 'routeslip', version }, { instructions });

  async function serve(tool: Tool, input: Record<string, unknown>, context: ServerContext) {
    const coordinator = await attachment.coordinator();
    const watch = watchOf(context, (input.wait as number | undefined) ?? patienceSeconds);
    const call = { coordinator, attachment, watch };
    if ('look' in tool) return resultOf(await tool.look(input, call));
    let replied = (await takeReply(coordinator, context)) ?? { run: await tool.act(input, call) };
    while (true) {
      const run = await follow(coordinator, replied.run, watch);
      const asks = run.status === 'awaiting-approval' && !replied.dismissed && canAsk(server, context);
      if (!asks) return resultOf(runReply(run, attachment));
      attachment.show(run);
      if (modern) return askInResult(run);
      replied = await askInCall(coordinator, run, context);
    }
  }

  for (const tool of tools) {
    const { name, title, description, input: inputSchema, output: outputSchema } = tool;
    const annotations = 'look' in tool ? lookingHints : actingHints;
    server.registerTool(name, { title, description, inputSchema, outputSchema, annotations }, (input, context) =>
      serve(tool, input, context).catch(errorOf),
    );
  }
  return server;
}

function watchOf({ mcpReq }: ServerContext, seconds: number): Watch {
  const { signal } = mcpReq;
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return { signal, seconds };
  let progress = 0;
  const onProgress = (message: string) => {
    const params = { progressToken, progress: ++progress, message };
    // It fails only when the host has gone, and the transport reports that.
    mcpReq.notify({ method: 'notifications/progress', params }).catch(() => {});
  };
  return { signal, seconds, onProgress };
}

const resultOf = ({ value, text }: Reply): CallToolResult => ({
  content: [{ type: 'text', text }],
  structuredContent: value,
});

const errorOf = (error: unknown): CallToolResult => ({
  content: [{ type: 'text', text: failureText(error) }],
  isError: true,
});
