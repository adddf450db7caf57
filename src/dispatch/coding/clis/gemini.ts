/** Gemini CLI runs headless, because over ACP it runs no custom command. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'smol-toml';
import { hostFolder } from '../../../registry/discovery/places.ts';
import { writeAtomically } from '../../../support/files.ts';
import { type HeadlessCli, option } from '../headless.ts';
import { type Job, wholePrompt } from '../job.ts';
import { amountAt, at, textAt } from '../json.ts';
import { writingGitOption } from '../judge.ts';
import { needOf } from '../needs.ts';
import { escapeEveryAt, plainText } from '../plain-text.ts';

const shell = 'run_shell_command';
const webTools = ['google_web_search', 'web_fetch'];
const editTools = ['write_file', 'replace'];
const neverTools = ['save_memory', 'invoke_agent', 'enter_plan_mode', 'ask_user'];

/** Outranks whatever the user's own settings allow. Their rules about reading and editing are left to hold. */
function policyOf({ tools, grants, spec }: Job): object[] {
  const deny = (match: object, priority = 997) => ({ ...match, decision: 'deny', priority });
  const allow = (match: object) => ({ ...match, decision: 'allow', priority: 998 });
  if (!tools) return [deny({ toolName: '*' })];
  return [
    deny({ toolName: [shell, ...webTools, ...neverTools, ...(grants.edit ? [] : editTools)] }),
    deny({ toolName: '*', mcpName: '*' }),
    ...grants.commands.map((commandPrefix) => allow({ toolName: shell, commandPrefix })),
    deny({ toolName: shell, commandRegex: `git .*${writingGitOption}` }, 999),
    ...grants.mcp.map(({ server, tool = '*' }) => allow({ toolName: tool, mcpName: server })),
    ...(grants.web ? [allow({ toolName: webTools })] : []),
    ...(spec.skill ? [allow({ toolName: 'activate_skill' })] : []),
  ];
}

export const gemini: HeadlessCli = {
  launch(job) {
    const { spec, grants, call } = job;
    const policy = join(call.folder, `gemini-${call.handoff.step}.toml`);
    writeAtomically(policy, stringify({ rule: policyOf(job) }));
    // Naming any policy stops the user's own from loading.
    const ownPolicies = join(
      hostFolder('gemini', { ...call.env, HOME: call.env.GEMINI_CLI_HOME ?? call.env.HOME }),
      'policies',
    );
    const text = plainText(wholePrompt(job), escapeEveryAt);
    return {
      args: [
        ...['--output-format', 'stream-json'],
        ...option('--approval-mode', grants.edit ? 'auto_edit' : 'default'),
        ...[policy, ownPolicies].filter(existsSync).flatMap((path) => ['--policy', path]),
        // An empty list would start every server.
        ...option('--allowed-mcp-server-names', grants.mcp.map(({ server }) => server).join() || 'none'),
        ...job.readable.folders.flatMap((folder) => ['--include-directories', folder]),
        ...option('--model', spec.model),
      ],
      input: spec.command ? `/${spec.command} ${text}` : text,
      // It will not run in a folder that it does not trust. The user has trusted this one, and nothing is saved.
      env: { GEMINI_CLI_TRUST_WORKSPACE: 'true' },
    };
  },

  read(event, transcript) {
    const id = textAt(event, 'tool_id');
    const failed = textAt(event, 'status') !== 'success';
    switch (textAt(event, 'type')) {
      case 'message':
        if (textAt(event, 'role') === 'assistant') transcript.say(textAt(event, 'content'));
        break;
      case 'tool_use':
        transcript.toolCalled(id, needOf(textAt(event, 'tool_name'), at(event, 'parameters')));
        break;
      case 'tool_result':
        if (failed) transcript.toolFailed(id, textAt(event, 'error', 'type') === 'policy_violation');
        break;
      case 'error':
        if (textAt(event, 'severity') === 'error') transcript.fail(textAt(event, 'message'));
        break;
      case 'result':
        transcript.finished = true;
        transcript.spend({
          input: amountAt(event, 'stats', 'input_tokens'),
          output: amountAt(event, 'stats', 'output_tokens'),
        });
        if (failed) transcript.fail(textAt(event, 'error', 'message') ?? transcript.failure?.message);
    }
  },
};
