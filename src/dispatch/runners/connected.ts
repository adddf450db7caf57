import type { Options } from '../../registry/runner-schema.ts';
import { runCoding } from '../coding/run.ts';
import { serversFor } from '../kinds.ts';
import type { Runner } from '../runner.ts';

/** A mail server can also send and delete, so only tools whose names begin with a word for reading are allowed. */
const readingTools = ['list', 'get', 'search', 'read', 'find'].flatMap((verb) =>
  ['', 'gcal_', 'gmail_'].map((prefix) => `${prefix}${verb}*`),
);

/** Claude Code holds the user's sign-in to the server, so it does the reading. */
export const runConnected: Runner<Options['connected']> = async (settings, call) => {
  const { handoff, env, folder, signal, onOutput } = call;
  const servers = serversFor(settings, { env, cwd: handoff.cwd });
  const agent = {
    ...call.agent,
    instructions: `Answer from the user's own data, using the tools of ${servers.join(' or ')}. Change nothing.`,
    permissions: 'read' as const,
    allow: servers.flatMap((server) => readingTools.map((tool) => `mcp__${server}__${tool}`)),
  };
  const reply = await runCoding('claude', {}, { agent, handoff, env, folder, signal, onOutput });
  return { ...reply, metadata: { ...reply.metadata, servers } };
};
