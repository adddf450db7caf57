import { packaged } from '../../../support/paths.ts';
import { type HeadlessCli, option } from '../headless.ts';
import type { Job } from '../job.ts';
import { amountAt, at, listAt, textAt } from '../json.ts';
import { needOf } from '../needs.ts';
import type { Transcript } from '../transcript.ts';
import { guardRefusal, guardVariable } from './pi-guard.ts';

const slashName = ({ spec }: Job) => (spec.skill ? `skill:${spec.skill}` : spec.command);

const textOf = (holder: unknown) =>
  listAt(holder, 'content')
    .map((part) => textAt(part, 'text') ?? '')
    .join('');

export const pi: HeadlessCli = {
  launch(job) {
    const { spec, grants, call } = job;
    const tools = [
      ...(job.tools ? ['read', 'grep', 'find', 'ls'] : []),
      ...(grants.edit ? ['edit', 'write'] : []),
      ...(grants.commands.length > 0 ? ['bash'] : []),
    ];
    const name = slashName(job);
    return {
      args: [
        ...['-p', '--mode', 'json', '--no-session'],
        // Pi 1 keeps all MCP tools unless the list names one.
        ...(job.tools ? ['--tools', [...tools, 'mcp__none'].join()] : ['--no-tools']),
        ...option('--extension', packaged('dist/cli/pi-guard.cjs')),
        // Pi 1 loads a project's skill only when it is given by file.
        ...option('--skill', spec.skill && call.agent.kind === 'skill' ? call.agent.file : undefined),
        ...option('--append-system-prompt', job.role),
        ...option('--model', spec.model),
      ],
      input: name ? `/${name} ${job.prompt}` : job.prompt,
      env: { [guardVariable]: JSON.stringify({ tools, commands: grants.commands }) },
    };
  },

  read(event, transcript) {
    const id = textAt(event, 'toolCallId');
    switch (textAt(event, 'type')) {
      case 'message_update':
        if (textAt(event, 'assistantMessageEvent', 'type') !== 'text_delta') break;
        transcript.say(textAt(event, 'assistantMessageEvent', 'delta'));
        break;
      case 'message_end':
        readMessage(at(event, 'message'), transcript);
        break;
      case 'tool_execution_start':
        transcript.toolCalled(id, needOf(textAt(event, 'toolName'), at(event, 'args')));
        break;
      case 'tool_execution_end':
        if (at(event, 'isError')) transcript.toolFailed(id, textOf(at(event, 'result')) === guardRefusal);
    }
  },
};

function readMessage(message: unknown, transcript: Transcript): void {
  const name = slashName(transcript.job);
  const role = textAt(message, 'role');
  // Pi replaces a name that it knows with what it stands for.
  if (role === 'user' && name && textOf(message).startsWith(`/${name} `)) {
    throw transcript.lacks('skill or command', name);
  }
  if (role !== 'assistant') return;
  const usage = at(message, 'usage');
  for (const key of ['input', 'cacheRead', 'cacheWrite']) transcript.spend({ input: amountAt(usage, key) });
  // A model with no price in Pi's table is reported as free.
  transcript.spend({ output: amountAt(usage, 'output'), cost: amountAt(usage, 'cost', 'total') || undefined });
  transcript.endMessage();
  transcript.answer = textOf(message);
  const stop = textAt(message, 'stopReason');
  transcript.finished = stop !== 'toolUse';
  // Pi exits 0 after an API error, and may also retry and succeed.
  if (stop === 'error' || stop === 'aborted') transcript.fail(textAt(message, 'errorMessage'));
  else if (stop === 'length') transcript.cutShort();
  else transcript.failure = undefined;
}
