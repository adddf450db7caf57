import { join } from 'node:path';
import { dispatch } from '../../src/dispatch/dispatch.ts';
import { AgentSpec } from '../../src/registry/schema.ts';
import { cleanEnv, scratch } from '../support/sandbox.ts';

export function agentOf(run, fields = {}) {
  const spec = AgentSpec.parse({ name: 'worker', description: 'Does the work', ...fields });
  return { ...spec, run: [run].flat(), kind: 'agent', origin: 'configured', capabilities: [] };
}

export function handoffOf(fields = {}) {
  const request = fields.request ?? fields.task ?? 'do the work';
  const routed = { agent: 'worker', intent: 'Work', reason: 'It fits.', request, task: request };
  const empty = { files: [], urls: [], constraints: [], outputs: [], skipped: [] };
  return { run: 'r1', step: 1, total: 1, cwd: fields.cwd ?? scratch(), ...routed, ...empty, ...fields };
}

/** Starts one step. `agent`, `handoff` and `env` are laid over plain defaults. */
export function start(run, { agent, handoff, env } = {}) {
  const controller = new AbortController();
  const folder = join(scratch(), 'run');
  const given = handoffOf(handoff);
  const streamed = [];
  const io = { signal: controller.signal, env: cleanEnv(env), folder, onOutput: (text) => streamed.push(text) };
  const result = dispatch(agentOf(run, agent), given, io);
  return { result, folder, cwd: given.cwd, streamed: () => streamed.join(''), cancel: () => controller.abort() };
}

export const step = (run, options) => start(run, options).result;

export const node = (script, settings = {}) => ({ command: ['node', '-e', script], ...settings });
export const shell = (script, settings = {}) => ({ command: ['sh', '-c', script], ...settings });

export const mcpTool = (tool, settings = {}) => ({
  mcp: { command: ['node', join(import.meta.dirname, 'fixtures/mcp-server.mjs')], tool, ...settings },
});
