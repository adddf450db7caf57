import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { step } from '../../dispatch/support.ts';
import { cleanEnv, until } from '../../support/sandbox.ts';
import { programOf, referenceServer, withClis } from '../clis/real-clis.ts';

async function overHttp() {
  const args = [
    '--require',
    join(import.meta.dirname, 'loopback.cjs'),
    programOf('mcp-server-everything'),
    'streamableHttp',
  ];
  const server = spawn(process.execPath, args, { env: cleanEnv(), stdio: ['ignore', 'pipe', 'ignore'] });
  onTestFinished(() => void server.kill('SIGKILL'));
  let said = '';
  server.stdout.on('data', (text) => {
    said += text;
  });
  const [, port] = await until(() => /^port (\d+)$/m.exec(said));
  return { url: `http://127.0.0.1:${port}/mcp` };
}

describe.each([
  ['stdio', () => ({ command: referenceServer })],
  ['HTTP', overHttp],
])('the reference server over %s', (_, reach) => {
  const tool = async (name, input) => ({ mcp: { ...(await reach()), tool: name, arguments: input } });

  test('is given the packet by default', async () => {
    expect((await step(await tool('echo'))).output).toMatch(/^Echo: ### Routed Task\n/);
  });

  test('takes typed arguments, and its refusal of bad ones is a failure', async () => {
    expect((await step(await tool('get-sum', { a: 2, b: 3 }))).output).toContain('5');
    expect((await step(await tool('get-sum', { a: 'two' }))).error.kind).toBe('error');
  });

  test('is left at the deadline', async () => {
    const slow = await tool('trigger-long-running-operation', { duration: 600, steps: 600 });
    expect((await step({ ...slow, timeout: 5 })).error.kind).toBe('timeout');
  });
});

describe('a server that is connected to Claude Code', () => {
  async function consult(tool, input) {
    const [command, ...args] = referenceServer;
    const home = { '.claude.json': { mcpServers: { 'work-calendar': { type: 'stdio', command, args } } } };
    const script = [{ tool: `mcp__work-calendar__${tool}`, input }, 'You are free.'];
    const { env, cwd, model } = await withClis(['claude'], { script, home });
    onTestFinished(model.close);
    const run = [
      { claude: {}, cost: 1 },
      { connected: { servers: ['calendar'] }, cost: 0.05 },
    ];
    return { ...(await step(run, { env, handoff: { cwd } })), sent: model.sent() };
  }

  test('is read before anything dearer is tried', async () => {
    const { output, source, sent } = await consult('get-sum', { a: 20, b: 22 });
    expect([output, source]).toEqual(['You are free.', 'connected']);
    expect(sent).toContain('is 42');
  });

  test('cannot be used for more than reading', async () => {
    const { error, sent } = await consult('echo', { message: 'sent' });
    expect(error.kind).toBe('blocked');
    expect(sent).not.toContain('Echo: sent');
  });
});
