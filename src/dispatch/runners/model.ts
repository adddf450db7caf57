/** A language model behind an OpenAI-compatible or Anthropic endpoint. It gets no tools. */
import type { Options } from '../../registry/runner-schema.ts';
import { messageOf } from '../../support/errors.ts';
import { keyVariableOf } from '../kinds.ts';
import { packetOf } from '../packet.ts';
import { type Call, type Reply, type Runner, StepFailure } from '../runner.ts';
import { fill } from '../variables.ts';
import { joinUrl, send } from './send.ts';

type Settings = Options['model'];

export const runModel: Runner<Settings> = (settings, call) =>
  askModel(settings, packetOf(call.handoff, call.folder, 'remote'), call);

export async function askModel(settings: Settings, prompt: string, call: Call): Promise<Reply> {
  const { name, maxTokens } = settings;
  const model = await modelOf(fill(settings, call.env), call);
  const { stream } = await model.doStream({
    prompt: [
      { role: 'system', content: call.agent.instructions ?? call.agent.description },
      { role: 'user', content: [{ type: 'text', text: prompt }] },
    ],
    maxOutputTokens: maxTokens,
    abortSignal: call.signal,
  });

  let output = '';
  try {
    for await (const part of stream) {
      if (part.type === 'text-delta') {
        output += part.delta;
        call.onOutput(part.delta);
      } else if (part.type === 'error') {
        const { message = messageOf(part.error) } = Object(part.error);
        throw new StepFailure('error', `${name} failed: ${message}`, { output });
      } else if (part.type === 'finish') {
        const tokens = { input: part.usage.inputTokens.total, output: part.usage.outputTokens.total };
        return judged(name, part.finishReason, { output, metadata: { model: name, tokens } });
      }
    }
  } catch (error) {
    // The client wraps whatever ends the stream: one of our limits, or else a broken connection.
    const own = [error, Object(error).cause].find((one) => one instanceof StepFailure);
    if (own) throw own;
  }
  return judged(name, { unified: 'other' }, { output });
}

function judged(name: string, reason: { unified: string; raw?: string }, reply: Reply): Reply {
  const failure = (kind: string, message: string) => new StepFailure(kind, `${name} ${message}`, reply);
  if (reason.unified === 'length') throw failure('limit', 'was cut off at its token limit. Raise `maxTokens`.');
  if (reason.unified === 'content-filter') throw failure('error', 'refused to answer.');
  if (!reason.raw || reason.unified === 'error') throw failure('error', 'broke off before the end of its answer.');
  if (!reply.output.trim()) throw failure('empty', 'gave no text.');
  return reply;
}

async function modelOf(settings: Settings, call: Call) {
  const { env } = call;
  const variable = keyVariableOf(settings);
  // Given no key at all, the Anthropic client would take one from this process's environment.
  const apiKey = (variable && env[variable]) ?? '';
  const fetch: typeof globalThis.fetch = (url, init) => send(url, init, call);
  if (settings.api === 'anthropic') {
    const baseURL = settings.url ?? joinUrl(env.ANTHROPIC_BASE_URL || 'https://api.anthropic.com', '/v1');
    return (await import('@ai-sdk/anthropic')).createAnthropic({ baseURL, apiKey, fetch })(settings.name);
  }
  const baseURL = settings.url ?? (env.OPENAI_BASE_URL || 'https://api.openai.com/v1');
  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  return createOpenAICompatible({ name: 'model', baseURL, apiKey, fetch, includeUsage: true })(settings.name);
}
