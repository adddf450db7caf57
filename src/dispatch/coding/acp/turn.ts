/** Follows one turn of an ACP agent, and answers its requests for permission from the job's grants. */
import { dirname, resolve } from 'node:path';
import type { RequestPermissionResponse } from '@agentclientprotocol/sdk';
import { StepFailure } from '../../runner.ts';
import type { Grants } from '../grants.ts';
import { amountAt, at, listAt, textAt } from '../json.ts';
import { allowsCommand, allowsEdit, isWithin } from '../judge.ts';
import { describe, type Need, needOf } from '../needs.ts';
import type { Transcript } from '../transcript.ts';

const kinds = new Map<unknown, Need['kind']>([
  ['read', 'read'],
  ['search', 'read'],
  ['edit', 'edit'],
  ['delete', 'edit'],
  ['move', 'edit'],
  ['execute', 'command'],
  ['fetch', 'web'],
]);

function pathsOf(call: unknown): string[] {
  const places = [...listAt(call, 'locations'), ...listAt(call, 'content')];
  const moves = listAt(call, 'rawInput', 'files').map((file) => textAt(file, 'movePath'));
  return [...places.map((place) => textAt(place, 'path')), ...moves].filter((path) => path !== undefined);
}

/** ACP has no field for an MCP tool's name, so this knows the titles that Claude, OpenCode and Gemini give one. */
function isGrantedTool(title: string, { server, tool }: Grants['mcp'][number]): boolean {
  const prefixes = [`mcp__${server}__`, `${server}_`];
  const suffix = ` (${server} MCP Server)`;
  if (tool) return title === tool + suffix || prefixes.some((prefix) => title === prefix + tool);
  return (
    /^[\w.-]+$/.test(title.replace(suffix, '')) &&
    (title.endsWith(suffix) || prefixes.some((prefix) => title.startsWith(prefix)))
  );
}

export class Turn {
  /** As the agent introduced itself. */
  agentName = '';
  readonly #transcript: Transcript;
  /** Each tool call as it now stands. Updates give only the fields that changed. */
  readonly #calls = new Map<string, object>();
  readonly #shown = new Set<string>();
  #cost: number | undefined;

  constructor(transcript: Transcript) {
    this.#transcript = transcript;
  }

  update(update: unknown): void {
    switch (textAt(update, 'sessionUpdate')) {
      case 'agent_message_chunk':
        this.#transcript.say(textAt(update, 'content', 'text'));
        break;
      case 'tool_call':
      case 'tool_call_update':
        this.#follow(update);
        break;
      case 'usage_update':
        if (at(update, 'cost', 'currency') === 'USD') this.#cost = amountAt(update, 'cost', 'amount');
    }
  }

  /** Grants are for one call at a time, so that the agent saves none. */
  permit(request: unknown): RequestPermissionResponse {
    const asked = at(request, 'toolCall');
    const { id, call } = this.#merge(asked);
    const need = this.#needOf(call);
    const choice = (kind: string) =>
      textAt(
        listAt(request, 'options').find((option) => at(option, 'kind') === kind),
        'optionId',
      );
    const granted = this.#allows(need, call) ? choice('allow_once') : undefined;
    if (granted === undefined) this.#transcript.refuse(id, need);
    const optionId = granted ?? choice('reject_once');
    return { outcome: optionId === undefined ? { outcome: 'cancelled' } : { outcome: 'selected', optionId } };
  }

  finish(response: unknown): void {
    const transcript = this.#transcript;
    const [input, output] = ['inputTokens', 'outputTokens'].map((key) => amountAt(response, 'usage', key));
    // A model with no price in the agent's table is reported as free.
    transcript.spend({ input, output, cost: this.#cost || undefined });
    transcript.finished = true;
    const reason = textAt(response, 'stopReason');
    if (reason === 'max_tokens') transcript.cutShort();
    else if (reason !== 'end_turn') transcript.fail(`It stopped early (${reason}).`);
    // Copilot gives an API error as its answer, and ends the turn as usual. Only the lack of any usage shows it.
    else if (this.agentName === 'Copilot' && !output) transcript.fail(transcript.answer);
  }

  #merge(update: unknown): { id: string; call: object } {
    const id = textAt(update, 'toolCallId') ?? '';
    // OpenCode asks about a path outside the project as a call of kind "other", which must not hide what the call is.
    const fields = Object.entries(update ?? {}).filter(
      ([key, value]) => value !== null && !(key === 'kind' && value === 'other'),
    );
    const call = { ...this.#calls.get(id), ...Object.fromEntries(fields) };
    this.#calls.set(id, call);
    return { id, call };
  }

  #follow(update: unknown): void {
    const { id, call } = this.#merge(update);
    const need = this.#needOf(call);
    const { job } = this.#transcript;
    const status = at(update, 'status');
    // A call may be announced before its input is known.
    if (!this.#shown.has(id) && (need.subject || status !== 'pending')) {
      this.#shown.add(id);
      this.#transcript.toolCalled(id, need);
    }
    if (status !== 'completed' && status !== 'failed') return;
    this.#calls.delete(id);
    this.#shown.delete(id);
    // OpenCode turns the call of a tool that it was not given into a call of this one.
    const missing = /^invalid\b/i.test(need.tool) ? needOf(textAt(call, 'rawInput', 'tool')) : undefined;
    const failed = missing ?? (status === 'failed' ? need : undefined);
    if (failed) this.#transcript.toolFailed(id, false, failed);
    else if (need.kind === 'edit' && !job.grants.edit) {
      const what = describe(need, job.call);
      throw new StepFailure('error', `The agent may only read, yet it edited without asking and was stopped: ${what}`);
    }
  }

  #needOf(call: object): Need {
    const title = textAt(call, 'title') ?? 'a tool';
    const kind = kinds.get(at(call, 'kind')) ?? 'other';
    if (kind !== 'command') return { kind, tool: title, subject: pathsOf(call)[0] };
    // A title is in general the model's own description. Gemini's is the command, which it gives nowhere else.
    const command = textAt(call, 'rawInput', 'command') ?? (this.agentName === 'gemini-cli' ? title : undefined);
    return { kind, tool: 'shell', subject: command };
  }

  #allows({ kind, tool, subject }: Need, call: object): boolean {
    const { grants, readable, tools } = this.#transcript.job;
    const { cwd } = this.#transcript.job.call.handoff;
    const paths = pathsOf(call);
    // OpenCode names a file's folder along with the file.
    const mayRead = (path: string) =>
      readable.files.some((file) => dirname(file) === path && paths.includes(file)) ||
      [cwd, ...readable.folders, ...readable.files].some((place) => isWithin(place, resolve(cwd, path)));
    switch (kind) {
      case 'read':
        return tools && paths.length > 0 && paths.every(mayRead);
      case 'edit':
        return grants.edit && paths.length > 0 && paths.every((path) => allowsEdit(cwd, path));
      case 'command':
        return allowsCommand(grants.commands, subject ?? '');
      case 'web':
        return grants.web;
      default:
        return grants.mcp.some((grant) => isGrantedTool(tool, grant));
    }
  }
}
