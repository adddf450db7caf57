import { type HeadlessCli, option } from '../headless.ts';
import type { Job } from '../job.ts';
import { amountAt, at, listAt, textAt } from '../json.ts';
import { needOf } from '../needs.ts';
import { escapeInlineShell, escapeMentions, plainText } from '../plain-text.ts';
import type { Transcript, Usage } from '../transcript.ts';
import { allowRules, managedSettings, webTools } from './claude-rules.ts';

const slashName = ({ spec }: Job) => spec.skill ?? spec.command;

function toolsOf(job: Job): string[] {
  const { edit, commands, web } = job.grants;
  return [
    ...(job.tools ? ['Read', 'Grep', 'Glob'] : []),
    ...(edit ? ['Edit', 'Write', 'NotebookEdit'] : []),
    ...(commands.length > 0 ? ['Bash'] : []),
    ...(web ? webTools : []),
    // Skills and commands often call on others. Subagents get no more tools than their parent.
    ...(slashName(job) ? ['Skill', 'Agent'] : []),
  ];
}

export const claude: HeadlessCli = {
  launch(job) {
    const { spec, grants, call, prompt } = job;
    const name = slashName(job);
    const allowed = allowRules(job);
    return {
      args: [
        ...['-p', '--output-format', 'stream-json', '--verbose', '--include-partial-messages'],
        '--no-session-persistence',
        ...option('--permission-mode', grants.edit ? 'acceptEdits' : 'dontAsk'),
        ...option('--tools', toolsOf(job).join()),
        // An organisation's managed settings take the place of ours, and then these rules count.
        ...(allowed.length > 0 ? ['--allowedTools', ...allowed] : []),
        ...option('--managed-settings', JSON.stringify(managedSettings(job))),
        ...(grants.mcp.length > 0 ? [] : ['--strict-mcp-config']),
        ...job.readable.folders.flatMap((folder) => ['--add-dir', folder]),
        ...option('--append-system-prompt', job.role),
        ...option('--agent', spec.agent),
        ...option('--model', spec.model),
        ...option('--max-budget-usd', call.handoff.budget || undefined),
      ],
      input: name
        ? `/${name} ${plainText(prompt, escapeMentions, escapeInlineShell)}`
        : plainText(prompt, escapeMentions),
      env: {
        // Left alone, it retries even a wrong key for minutes, in silence.
        CLAUDE_CODE_MAX_RETRIES: call.env.CLAUDE_CODE_MAX_RETRIES ?? '2',
        // Work in the background would outlast the result.
        CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1',
        CLAUDECODE: undefined,
      },
    };
  },

  read(event, transcript) {
    const parts = listAt(event, 'message', 'content');
    switch (textAt(event, 'type')) {
      case 'system':
        if (textAt(event, 'subtype') === 'init') checkStart(event, transcript);
        break;
      case 'stream_event':
        if (!at(event, 'parent_tool_use_id')) transcript.say(textAt(event, 'event', 'delta', 'text'));
        break;
      case 'assistant':
        for (const part of parts.filter((part) => at(part, 'type') === 'tool_use')) {
          transcript.toolCalled(textAt(part, 'id'), needOf(textAt(part, 'name'), at(part, 'input')));
        }
        break;
      case 'user':
        for (const part of parts) if (at(part, 'is_error')) transcript.toolFailed(textAt(part, 'tool_use_id'));
        break;
      case 'result':
        readResult(event, transcript);
    }
  },
};

/** An unknown `/name` would go to the model as plain text, and an absent server would go unmentioned. */
function checkStart(init: unknown, transcript: Transcript): void {
  const { job } = transcript;
  const name = slashName(job);
  const known = listAt(init, 'slash_commands');
  if (name && known.length > 0 && !known.includes(name)) throw transcript.lacks('skill or command', name);
  const { mcp } = job.spec;
  const usable = listAt(init, 'mcp_servers').some(
    (server) =>
      textAt(server, 'name')?.replace(/[^\w-]/g, '_') === mcp &&
      ['connected', 'pending'].includes(textAt(server, 'status') ?? ''),
  );
  if (mcp && at(init, 'mcp_servers') && !usable) throw transcript.lacks('MCP server', mcp);
}

/** Only `modelUsage` counts subagents. A skill that forks into one has no turns of its own. */
function usageOf(result: unknown): Usage {
  const cost = amountAt(result, 'total_cost_usd');
  const models = Object.values(at(result, 'modelUsage') ?? {});
  if (models.length === 0) {
    return {
      cost,
      input: amountAt(result, 'usage', 'input_tokens'),
      output: amountAt(result, 'usage', 'output_tokens'),
    };
  }
  const sum = (...keys: string[]) =>
    models.flatMap((model) => keys.map((key) => amountAt(model, key) ?? 0)).reduce((total, count) => total + count);
  return {
    cost,
    input: sum('inputTokens', 'cacheReadInputTokens', 'cacheCreationInputTokens'),
    output: sum('outputTokens'),
  };
}

function readResult(result: unknown, transcript: Transcript): void {
  const text = textAt(result, 'result');
  const subtype = textAt(result, 'subtype');
  const spent = usageOf(result);
  transcript.spend(spent);
  for (const denial of listAt(result, 'permission_denials')) {
    const need = needOf(textAt(denial, 'tool_name'), at(denial, 'tool_input'));
    transcript.refuse(textAt(denial, 'tool_use_id') ?? '', need);
  }
  transcript.finished = true;
  if (subtype === 'error_max_budget_usd') transcript.fail('It used up the rest of the --budget.', 'budget');
  // After an API error, `subtype` still says "success".
  else if (at(result, 'is_error') || subtype?.startsWith('error')) transcript.fail(text || subtype);
  else if (at(result, 'num_turns') === 0 && !spent.output) {
    transcript.fail(`No model was asked: a hook or a setting stopped the prompt. ${text ?? ''}`.trim(), 'blocked');
  } else if (at(result, 'stop_reason') === 'refusal') transcript.fail('The model declined the task.');
  else transcript.answer = text ?? '';
}
