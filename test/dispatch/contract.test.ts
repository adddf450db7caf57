import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '../support/sandbox.ts';
import { runnerContract } from './contract.ts';
import * as providers from './providers.ts';
import { serve } from './server.ts';
import { mcpTool, shell } from './support.ts';

/** A program that writes what it is given to the file `received`. */
const local = (runOf) => (behaviour) => {
  const cwd = scratch();
  const file = join(cwd, 'received');
  return { run: runOf(behaviour), cwd, received: () => (existsSync(file) ? readFileSync(file, 'utf8') : '') };
};

const env = { PARALLEL_API_KEY: 'k', PERPLEXITY_API_KEY: 'k', TELEGRAM_BOT_TOKEN: 'k' };

const remote = (runOf, answer) => async (behaviour) => {
  const failure = { status: 500, body: { error: { message: 'out of paper' } } };
  const { url, received } = await serve((request) => ({ answer: answer(request), fail: failure })[behaviour]);
  return { run: runOf(url), env, received };
};

const endings = { answer: 'echo the answer', fail: 'exit 1', hang: 'sleep 60' };
runnerContract(
  'command',
  local((behaviour) => shell(`cat > received; ${endings[behaviour]}`)),
);

runnerContract('function', (behaviour) => {
  let received = '';
  async function run({ packet }) {
    received = packet;
    if (behaviour === 'fail') throw new Error('out of paper');
    return behaviour === 'answer' ? 'the answer' : new Promise(() => {});
  }
  return { run, received: () => received };
});

runnerContract('mcp (stdio)', local(mcpTool));

runnerContract('mcp (HTTP)', async (behaviour) => {
  const content = [{ type: 'text', text: 'the answer' }];
  const reply = { answer: { content }, fail: { content, isError: true } }[behaviour];
  const { url, requests } = await serve((request) => providers.mcp(request, reply));
  const received = () => requests.find(({ json }) => json.method === 'tools/call')?.body ?? '';
  return { run: { mcp: { url, tool: 'work' } }, received };
});

const answered = (provider) => () => provider('the answer');
const question = { withholds: true };
const message = { withholds: true, task: 'send "the answer"' };

for (const [name, runOf, answer, options] of [
  ['http', (url) => ({ http: { url } }), () => ({ body: { output: 'the answer', cost: 0.02 } }), { price: 0.02 }],
  ['model (OpenAI)', (url) => ({ model: { url, name: 'm' } }), answered(providers.openai)],
  ['model (Anthropic)', (url) => ({ model: { url, name: 'm', api: 'anthropic' } }), answered(providers.anthropic)],
  ['parallel', (url) => ({ parallel: { url } }), answered(providers.parallel), question],
  ['perplexity', (url) => ({ perplexity: { url } }), answered(providers.perplexity), { ...question, price: 0.007 }],
  [
    'weather',
    (url) => ({ weather: { url } }),
    (request) => providers.weather(request, { name: 'the answer' }),
    { ...question, task: 'weather in Oslo' },
  ],
  ['slack', (url) => ({ slack: { url } }), () => ({ body: 'ok' }), message],
  ['telegram', (url) => ({ telegram: { url, chat: '1' } }), () => ({ body: { ok: true } }), message],
]) {
  runnerContract(name, remote(runOf, answer), options);
}
