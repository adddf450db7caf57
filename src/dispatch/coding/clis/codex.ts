import { mcpName } from '../grants.ts';
import { type HeadlessCli, option } from '../headless.ts';
import type { Job } from '../job.ts';
import { amountAt, at, listAt, textAt } from '../json.ts';
import type { Need } from '../needs.ts';
import { escapeSkills, plainText } from '../plain-text.ts';
import type { Transcript } from '../transcript.ts';
import { mcpSettings, setting } from './codex-settings.ts';

/** These reach past the sandbox, or retry without end. */
const featuresOff = ['apps', 'plugins', 'browser_use', 'computer_use', 'unbounded_connection_retries'];
const toolFeatures = ['shell_tool', 'view_image', 'multi_agent', 'goals', 'image_generation'];

/** EROFS and EPERM. Codex marks a command that fails with these as denied, but only if it fails within a moment. */
const sandboxErrors = /: (Read-only file system|Operation not permitted)$/im;

const sandboxRemedy = ({ grants, call }: Job) =>
  grants.edit
    ? "Its sandbox writes only in the step's directory, less .git, and has no network. Use another runner for that."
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

  /** A command that the sandbox stops at once leaves no event. Only this record in Codex's log tells of it. */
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
  const stopped =
    typeof at(item, 'exit_code') !== 'number' || sandboxErrors.test(textAt(item, 'aggregated_output') ?? '');
  if (need.kind === 'command' && stopped) transcript.refuse(id, need, sandboxRemedy(transcript.job));
}
