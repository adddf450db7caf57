import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'smol-toml';
import { readText } from '../../../support/files.ts';
import { userHome } from '../../../support/paths.ts';
import { unavailable } from '../../runner.ts';
import { mcpName } from '../grants.ts';
import { type HeadlessCli, option } from '../headless.ts';
import type { Job } from '../job.ts';
import { amountAt, at, listAt, textAt } from '../json.ts';
import type { Need } from '../needs.ts';
import { escapeSkills, plainText } from '../plain-text.ts';
import type { Transcript } from '../transcript.ts';

/** Values are TOML, which reads JSON's strings and booleans, apart from a raw DEL and half of a surrogate pair. */
function setting(key: string, value: string | boolean): string[] {
  const text = JSON.stringify(typeof value === 'string' ? value.toWellFormed() : value);
  return ['-c', `${key}=${text.replaceAll('\x7f', '\\u007f')}`];
}

function readConfiguration(folder: string): unknown {
  const file = join(folder, 'config.toml');
  return existsSync(file) ? parse(readText(file)) : undefined;
}

/** Codex has no switch for all MCP servers, and fails on a setting for one that it has not loaded. */
function configuredServers({ call: { env, handoff } }: Job): string[] {
  const user = readConfiguration(env.CODEX_HOME ?? join(userHome(env), '.codex'));
  const layers = [user];
  const folders = [handoff.cwd];
  while (!existsSync(join(folders[0] ?? '', '.git')) && join(folders[0] ?? '', '..') !== folders[0]) {
    folders.unshift(join(folders[0] ?? '', '..'));
  }
  const trusted = folders.some((folder) => at(user, 'projects', folder, 'trust_level') === 'trusted');
  if (trusted) layers.push(...folders.map((folder) => readConfiguration(join(folder, '.codex'))));
  return layers.flatMap((layer) => Object.keys(at(layer, 'mcp_servers') ?? {}));
}

function mcpSettings(job: Job): string[] {
  const servers = configuredServers(job);
  const { mcp } = job.spec;
  if (mcp && !servers.includes(mcp)) throw unavailable(`Codex has no MCP server named ${mcp} in its config.toml`);
  return servers.flatMap((server) => {
    const key = `mcp_servers.${server}`;
    const tools = job.grants.mcp.filter((grant) => grant.server === server).map(({ tool }) => tool);
    if (tools.length === 0) return setting(`${key}.enabled`, false);
    return [
      // Otherwise the turn begins before the server has listed its tools.
      ...setting(`${key}.required`, true),
      ...setting(`${key}.default_tools_approval_mode`, 'approve'),
      ...(tools.includes(undefined) ? [] : ['-c', `${key}.enabled_tools=${JSON.stringify(tools)}`]),
    ];
  });
}

/** These reach past the sandbox, or retry without end. */
const featuresOff = ['apps', 'plugins', 'browser_use', 'computer_use', 'unbounded_connection_retries'];
const toolFeatures = ['shell_tool', 'view_image', 'multi_agent', 'goals', 'image_generation'];

const sandboxRemedy = ({ grants, call }: Job) =>
  grants.edit
    ? "Its sandbox writes only in the step's directory, less .git, and has no network. `allow` cannot lift that; another runner can."
    : `To let it change files, set \`permissions: edit\` for ${call.agent.name} in agents.yaml.`;

export const codex: HeadlessCli = {
  launch(job) {
    const { spec, grants } = job;
    const off = job.tools ? featuresOff : [...featuresOff, ...toolFeatures];
    return {
      args: [
        ...['exec', '--json', '--ephemeral', '--skip-git-repo-check'],
        ...option('-s', grants.edit ? 'workspace-write' : 'read-only'),
        // A saved rule would run its command outside the sandbox.
        '--ignore-rules',
        // Requests for approval are then refused with an event. Under "never" they are refused without one.
        ...setting('approval_policy', 'on-request'),
        ...setting('approvals_reviewer', 'user'),
        ...setting('sandbox_workspace_write.network_access', false),
        ...(grants.web ? [] : setting('web_search', 'disabled')),
        ...off.flatMap((feature) => setting(`features.${feature}`, false)),
        ...mcpSettings(job),
        ...setting('developer_instructions', job.role),
        ...option('--model', spec.model),
        '-',
      ],
      input: (spec.skill ? `$${spec.skill}\n` : '') + plainText(job.prompt, escapeSkills),
      env: { RUST_LOG: 'error,codex_otel.trace_safe=info' },
    };
  },

  read(event, transcript) {
    const item = at(event, 'item');
    const need = needOfItem(item);
    switch (textAt(event, 'type')) {
      case 'item.started':
        if (need) transcript.toolCalled(textAt(item, 'id'), need);
        break;
      case 'item.completed':
        readItem(item, need, transcript);
        break;
      case 'turn.completed':
        transcript.finished = true;
        transcript.spend({
          input: amountAt(event, 'usage', 'input_tokens'),
          output: amountAt(event, 'usage', 'output_tokens'),
        });
        break;
      case 'turn.failed':
        transcript.fail(textAt(event, 'error', 'message'));
    }
  },

  /** A command that the sandbox stops leaves no event. Only this record of Codex's telemetry log tells of it. */
  readLog(line, transcript) {
    const start = line.indexOf('codex_otel.trace_safe: ');
    if (start < 0) return false;
    const fields = line.slice(start).split(' ');
    if (fields.includes('event.name="codex.sandbox_outcome"') && fields.includes('outcome=denied')) {
      const need = { kind: 'command', tool: 'a command that its sandbox does not allow' } as const;
      transcript.refuse('sandbox', need, sandboxRemedy(transcript.job));
    }
    return true;
  },
};

function needOfItem(item: unknown): Need | undefined {
  switch (textAt(item, 'type')) {
    case 'command_execution':
      return { kind: 'command', tool: 'shell', subject: textAt(item, 'command') };
    case 'file_change':
      return { kind: 'edit', tool: 'apply_patch', subject: textAt(listAt(item, 'changes')[0], 'path') };
    case 'mcp_tool_call':
      return { kind: 'mcp', tool: mcpName({ server: textAt(item, 'server') ?? '', tool: textAt(item, 'tool') }) };
    default:
      return undefined;
  }
}

function readItem(item: unknown, need: Need | undefined, transcript: Transcript): void {
  if (textAt(item, 'type') === 'agent_message') {
    transcript.say(textAt(item, 'text'));
    transcript.endMessage();
  }
  if (!need || !['failed', 'declined'].includes(textAt(item, 'status') ?? '')) return;
  const id = textAt(item, 'id') ?? '';
  if (need.kind === 'edit') transcript.refuse(id, need);
  // A command that failed with no exit code was never let run.
  if (need.kind === 'command' && typeof at(item, 'exit_code') !== 'number') {
    transcript.refuse(id, need, sandboxRemedy(transcript.job));
  }
}
