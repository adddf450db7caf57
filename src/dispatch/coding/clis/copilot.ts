/** Copilot CLI runs headless, because over ACP it ignores `--agent` and gives its errors as if they were answers. */
import { type HeadlessCli, option } from '../headless.ts';
import { type Job, wholePrompt } from '../job.ts';
import { amountAt, at, listAt, textAt } from '../json.ts';
import { needOf } from '../needs.ts';

const shellTools = ['bash', 'powershell'].flatMap((shell) => [shell, `read_${shell}`, `stop_${shell}`]);

/** It runs some tools unasked, such as an MCP tool that calls itself read-only, so it is offered only granted ones. */
function toolsOf({ tools, grants, spec }: Job): string[] {
  // An empty list would offer every tool.
  if (!tools) return ['none'];
  return [
    ...['view', 'grep', 'glob', 'rg'],
    ...(spec.skill ? ['skill'] : []),
    ...(grants.edit ? ['create', 'edit', 'apply_patch'] : []),
    ...(grants.commands.length > 0 ? shellTools : []),
    ...(grants.web ? ['web_fetch', 'web_search'] : []),
    ...grants.mcp.map(({ server, tool }) => (tool ? `${server}-${tool}` : server)),
  ];
}

function allowRules({ grants }: Job): string[] {
  return [
    ...(grants.edit ? ['write'] : []),
    ...grants.commands.map((command) => `shell(${command}:*)`),
    ...(grants.web ? ['url'] : []),
    ...grants.mcp.map(({ server, tool }) => (tool ? `${server}(${tool})` : server)),
  ];
}

export const copilot: HeadlessCli = {
  launch: (job) => ({
    args: [
      ...['--output-format', 'json', '--no-ask-user', '--disallow-temp-dir'],
      ...option('--available-tools', toolsOf(job).join()),
      ...allowRules(job).flatMap((rule) => ['--allow-tool', rule]),
      ...(job.grants.edit ? [] : ['--deny-tool', 'write']),
      ...job.readable.folders.flatMap((folder) => ['--add-dir', folder]),
      ...option('--agent', job.spec.agent),
      ...option('--model', job.spec.model),
    ],
    input: wholePrompt(job),
    env: { COPILOT_ALLOW_ALL: undefined },
  }),

  read(event, transcript) {
    const data = at(event, 'data');
    const id = textAt(data, 'toolCallId');
    const { skill } = transcript.job.spec;
    switch (textAt(event, 'type')) {
      case 'session.skills_loaded':
        if (skill && !listAt(data, 'skills').some((found) => at(found, 'name') === skill)) {
          throw transcript.lacks('skill', skill);
        }
        break;
      case 'assistant.message_delta':
        transcript.say(textAt(data, 'deltaContent'));
        break;
      case 'assistant.message':
        transcript.endMessage();
        transcript.answer = textAt(data, 'content') ?? '';
        break;
      case 'tool.execution_start':
        transcript.toolCalled(id, needOf(textAt(data, 'toolName'), at(data, 'arguments')));
        break;
      case 'tool.execution_complete':
        if (!at(data, 'success')) transcript.toolFailed(id, textAt(data, 'error', 'code') === 'denied');
        break;
      case 'session.error':
        transcript.fail(textAt(data, 'message'));
        break;
      case 'result':
        transcript.finished = amountAt(event, 'exitCode') === 0;
    }
  },
};
