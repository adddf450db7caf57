import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { onTestFinished } from 'vitest';
import { bin } from '../../support/sandbox.ts';

/** The real client on the built server. With `person`, it can ask; with `modern`, it speaks the newer revision. */
export async function connect({ cwd, env }, { args = ['--trust'], person, modern } = {}) {
  const client = new Client(
    { name: 'test', version: '1' },
    { capabilities: person ? { elicitation: {} } : {}, ...(modern && { versionNegotiation: { mode: 'auto' } }) },
  );
  const asked = [];
  if (person) client.setRequestHandler('elicitation/create', ({ params }) => person(params, asked.push(params)));
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [bin, 'mcp', ...args],
    cwd,
    env,
    stderr: 'ignore',
  });
  await client.connect(transport);
  onTestFinished(() => client.close());
  // Once it has the list, the client checks each result against its tool's output schema.
  const { tools } = await client.listTools();

  async function call(name, input = {}, options = {}) {
    const { content, structuredContent, isError } = await client.callTool({ name, arguments: input }, options);
    return { text: content[0].text, value: structuredContent, isError };
  }

  async function value(...args) {
    const result = await call(...args);
    if (result.isError) throw new Error(result.text);
    return result.value;
  }

  return { client, transport, tools, asked, call, value };
}
