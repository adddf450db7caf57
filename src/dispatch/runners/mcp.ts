/** One tool of an MCP server, over stdio or HTTP. */
import { type CallToolResult, Client, StreamableHTTPClientTransport, type Tool } from '@modelcontextprotocol/client';
import manifest from '../../../package.json' with { type: 'json' };
import type { Options } from '../../registry/runner-schema.ts';
import { headOf } from '../excerpt.ts';
import { packetOf } from '../packet.ts';
import { type Call, type Runner, StepFailure, unavailable } from '../runner.ts';
import { fill } from '../variables.ts';
import { ProcessTransport } from './mcp-stdio.ts';
import { send } from './send.ts';

type Settings = Options['mcp'];

export const runMcp: Runner<Settings> = async (settings, call) => {
  const transport = await transportOf(settings, call);
  const client = new Client({ name: manifest.name, version: manifest.version });
  // The step's own deadline applies, in place of the SDK's minute.
  const options = { signal: call.signal, timeout: 2 ** 31 - 1 };
  let called = false;
  try {
    await client.connect(transport, options);
    const { tools } = await client.listTools(undefined, options);
    const request = { name: settings.tool, arguments: argumentsFor(settings, tools, call) };
    const onprogress = ({ message }: { message?: string }) => message && call.onOutput(`${message}\n`);
    called = true;
    const result = await client.callTool(request, { ...options, onprogress });
    const output = textOf(result);
    if (result.isError) throw new StepFailure('error', `The tool ${settings.tool} failed: ${headOf(output, call)}`);
    if (!output.trim()) throw new StepFailure('empty', `The tool ${settings.tool} gave no text.`);
    return { output, metadata: { server: client.getServerVersion()?.name, tool: settings.tool } };
  } catch (error) {
    const ended = !(error instanceof StepFailure) && transport instanceof ProcessTransport && transport.failure;
    const failure = ended || StepFailure.from(error);
    throw called || failure.details.untouched
      ? failure
      : unavailable(`The MCP server did not start: ${failure.message}`);
  } finally {
    await transport.close();
  }
};

async function transportOf({ command, env, url = '', headers }: Settings, call: Call) {
  if (command) return ProcessTransport.open(command, fill(env, call.env), call);
  const address = fill(url, call.env);
  if (!URL.canParse(address)) throw unavailable('Its URL is not valid');
  return new StreamableHTTPClientTransport(new URL(address), {
    requestInit: { headers: fill(headers, call.env) },
    // The optional stream of notices from the server is of no use to one call, and 405 is how it is turned down.
    fetch: async (to, init) => (init?.method === 'POST' ? send(to, init, call) : new Response(null, { status: 405 })),
  });
}

function argumentsFor(settings: Settings, tools: Tool[], { handoff, folder, env }: Call): Record<string, unknown> {
  const tool = tools.find(({ name }) => name === settings.tool);
  if (!tool)
    throw unavailable(`The server has no tool ${settings.tool}. It has: ${tools.map(({ name }) => name).join(', ')}`);
  const { task, request, outputs } = handoff;
  const parts = { task, request, previous: outputs.at(-1)?.text ?? '', packet: packetOf(handoff, folder, 'remote') };
  return fill(settings.arguments ?? usualArguments(tool), { ...env, ...parts });
}

/** A tool that takes one text gets the packet there, or only the step's question if it is a search. */
function usualArguments({ name, inputSchema: { properties = {}, required = [] } }: Tool): Record<string, string> {
  const [only, ...others] = required.length > 0 ? required : Object.keys(properties);
  if (only === undefined) return {};
  if (others.length > 0 || Object(properties[only]).type !== 'string') {
    throw unavailable(`The tool ${name} takes ${[only, ...others].join(', ')}. Say what to pass under \`arguments\``);
  }
  return { [only]: /^(q|query|question|search)$/i.test(only) ? '${task}' : '${packet}' };
}

function textOf({ content, structuredContent }: CallToolResult): string {
  const pieces = content.map((block) => {
    if (block.type === 'text') return block.text;
    if (block.type === 'resource_link') return block.uri;
    if (block.type === 'resource') return 'text' in block.resource ? block.resource.text : block.resource.uri;
    return `[${block.mimeType} content, which a step's output cannot hold]`;
  });
  return pieces.join('\n') || (structuredContent ? JSON.stringify(structuredContent) : '');
}
