import { once } from 'node:events';
import { describe, expect, test, vi } from 'vitest';
import { ask } from '../../src/dispatch/ask.ts';
import { cleanEnv, scratch, until } from '../support/sandbox.ts';
import * as providers from './providers.ts';
import { serve } from './server.ts';
import { mcpTool, shell, start, step } from './support.ts';

describe('a function', () => {
  test('gets earlier outputs as data, and a call that can be spread', async () => {
    const outputs = [{ step: 1, agent: 'a', text: 'first' }];
    const copies = [];
    await step((call) => void copies.push({ ...call }), { handoff: { outputs } });
    expect(copies[0]).toMatchObject({
      outputs,
      packet: expect.stringContaining('first'),
      signal: expect.any(AbortSignal),
    });
  });

  test('sees its signal abort at the deadline', async () => {
    const stop = vi.fn(() => 'late');
    const run = ({ signal }) => once(signal, 'abort').then(stop);
    const { error } = await step(Object.assign(run, { timeout: 0.01 }));
    expect(error.kind).toBe('timeout');
    expect(stop).toHaveBeenCalled();
  });

  test('must return text, within the limit', async () => {
    expect((await step(() => ({}))).error.message).toContain('must return a string');
    expect((await step(() => 'é'.repeat(2 ** 25 + 1))).error.kind).toBe('limit');
  });
});

describe('http', () => {
  const through = async (reply) => step({ http: { url: (await serve(() => reply)).url } });

  test.each([
    [{ body: { output: { rows: 2 }, metadata: { id: 7 } } }, { output: '{"rows":2}', metadata: { id: 7 } }],
    [{ body: { rows: 2 } }, { output: '{"rows":2}' }],
    [{ status: 204, body: '' }, { output: '' }],
    [{ body: { output: null } }, { error: { kind: 'unavailable' } }],
    [{ body: { error: 'no ink' } }, { error: { kind: 'error', message: expect.stringContaining('no ink') } }],
    [{ body: '<html>Sign in' }, { error: { message: expect.stringContaining('is not JSON: <html>') } }],
  ])('reads %j', async (reply, result) => {
    expect(await through(reply)).toMatchObject(result);
  });

  test('does not follow a redirect', async () => {
    const other = await serve(() => ({ body: {} }));
    const { error } = await through({ status: 307, headers: { location: other.url }, body: '' });
    expect([error.message, other.requests]).toEqual([expect.stringContaining(`redirecting to ${other.url}`), []]);
  });

  test('stops a reply that never ends', async () => {
    const { url } = await serve((_, response) => {
      const write = () => response.write(Buffer.alloc(2 ** 20, 'x'));
      response.on('drain', write);
      write();
    });
    expect((await step({ http: { url } })).error.kind).toBe('limit');
  });
});

describe('a model', () => {
  test('is given the role and the packet, and reports its tokens', async () => {
    const { url, requests } = await serve(() => providers.openai('hello'));
    const env = { OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: 'key' };
    const { metadata } = await step({ model: { name: 'm' } }, { env, agent: { instructions: 'Be brief.' } });
    expect(requests[0]).toMatchObject({ url: '/v1/chat/completions', headers: { authorization: 'Bearer key' } });
    expect(requests[0].json.messages.map(({ content }) => content.slice(0, 15))).toEqual([
      'Be brief.',
      '### Routed Task',
    ]);
    expect(metadata).toMatchObject({ model: 'm', tokens: { input: 12, output: 3 } });
  });

  test.each(['openai', 'anthropic'])("at a URL of the user's own is sent no %s key unasked", async (api) => {
    const { url, requests } = await serve(() => (api === 'openai' ? providers.openai : providers.anthropic)('hello'));
    const env = { OPENAI_API_KEY: 'private', ANTHROPIC_API_KEY: 'private' };
    expect((await step({ model: { name: 'm', api, url } }, { env })).output).toBe('hello');
    expect(JSON.stringify(requests)).not.toContain('private');
  });

  test.each([
    [' ', 'stop', 'empty'],
    ['half an ans', 'length', 'limit'],
    ['half an ans', null, 'error'],
    ['', 'content_filter', 'error'],
  ])('that says %j and ends with %s fails as %s', async (text, finish, kind) => {
    const { url } = await serve(() => providers.openai(text, finish));
    expect((await step({ model: { name: 'm', url } })).error.kind).toBe(kind);
  });

  const delta = (content) => `data: ${JSON.stringify({ choices: [{ delta: { content } }] })}\n\n`;

  test('whose connection breaks keeps what it had said', async () => {
    const replies = [];
    const { url } = await serve((_, response) => {
      replies.push(response);
      response.write(delta('half an ans'));
    });
    const { result, streamed } = start({ model: { name: 'm', url } });
    await until(streamed);
    replies[0].destroy();
    expect(await result).toMatchObject({
      output: 'half an ans',
      error: { message: expect.stringContaining('broke off') },
    });
  });

  test('that never stops is stopped at the limit', async () => {
    const { url } = await serve((_, response) => {
      const write = () => response.write(delta('x'.repeat(2 ** 20)));
      response.on('drain', write);
      write();
    });
    expect((await step({ model: { name: 'm', url } })).error.kind).toBe('limit');
  });
});

describe('mcp', () => {
  test('fills its arguments once, so that the step cannot name a variable', async () => {
    const run = mcpTool('pair', { arguments: { label: '${task} in ${ZONE}', count: 2 } });
    const { output } = await step(run, { env: { ZONE: 'UTC' }, handoff: { task: 'say ${HOME} $&' } });
    expect(JSON.parse(output)).toEqual({ label: 'say ${HOME} $& in UTC', count: 2 });
  });

  test('gives a search the question alone', async () => {
    expect((await step(mcpTool('search'), { handoff: { task: 'why', files: ['a.ts'] } })).output).toBe('why');
  });

  test('gives a server only the keys that its env names', async () => {
    const { output } = await step(mcpTool('environment', { env: { GIVEN: '${ONE}' } }), {
      env: { ONE: '1', OTHER: '2' },
    });
    expect(output.split(' ')).toEqual(expect.arrayContaining(['GIVEN', 'PATH', 'ROUTESLIP_DEPTH']));
    expect(output).not.toContain('OTHER');
  });

  test.each([
    [mcpTool('nope'), 'unavailable', /no tool nope. It has: answer, /],
    [mcpTool('pair'), 'unavailable', /takes label, count/],
    [mcpTool('silent'), 'empty', /gave no text/],
    [mcpTool('crash'), 'exit', /code 7: segment of doom$/],
    [mcpTool('x', shell('echo bad config >&2; exit 1')), 'unavailable', /did not start.*bad config$/],
  ])('names the cause of failure %#', async (run, kind, message) => {
    expect((await step(run)).error).toEqual({ kind, message: expect.stringMatching(message) });
  });
});

describe('ask', () => {
  const site = { env: cleanEnv(), cwd: scratch() };

  test('sends the prompt as it is to a command or a model', async () => {
    const { url, requests } = await serve(() => providers.openai('doc-writer'));
    expect(await ask({ command: ['cat'] }, 'Which?', site)).toBe('Which?');
    expect(await ask({ model: { name: 'm', url } }, 'Which?', site)).toBe('doc-writer');
    expect(requests[0].json.messages.at(-1).content).toBe('Which?');
  });

  test('rejects with the cause', async () => {
    await expect(ask(shell('sleep 60', { timeout: 0.1 }), '?', site)).rejects.toThrow('timed out');
    await expect(ask({ slack: {} }, '?', site)).rejects.toThrow('cannot be asked');
    await expect(ask({ command: ['cat'] }, '?', { ...site, env: { ROUTESLIP_DEPTH: '3' } })).rejects.toThrow('depth');
  });
});
