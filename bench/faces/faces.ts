/** The built product through each face, each in a process of its own and behind one interface. */
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import type { Plan } from '../../machines/values.ts';
import { project } from '../../test/support/sandbox.ts';
import { startServing } from '../../test/web/client.ts';
import { bin, folderWith, node, type Sandbox } from '../support.ts';

/** As much of a reply as shows that the call did its work. */
export interface Reply {
  id?: string;
  status?: string;
  candidates?: { agent?: string }[];
  length?: number;
}

export interface Timed {
  milliseconds: number;
  value: Reply;
}

/** A face has only the calls that the product gives it. */
export interface Face {
  index?(): Promise<Timed>;
  route(request: string): Promise<Timed>;
  /** Until the run has ended. A plan is approved. */
  run?(request: string, plan?: Plan): Promise<Timed>;
  runs?(): Promise<Timed>;
  show?(id: string): Promise<Timed>;
  close?(): Promise<unknown>;
}

/** The caller's own parsing of the reply is not counted. */
async function timed<Raw>(call: () => Raw, read: (raw: Awaited<Raw>) => Reply = (raw) => raw as Reply): Promise<Timed> {
  const start = performance.now();
  const raw = await call();
  return { milliseconds: performance.now() - start, value: read(raw) };
}

async function library(place: Sandbox): Promise<Face> {
  const child = fork(fileURLToPath(new URL('library.js', import.meta.url)), { ...place, execArgv: [] });
  const reply = async () => (await once(child, 'message'))[0];
  const call = (...message: unknown[]) => {
    child.send(message);
    return reply();
  };
  await reply();
  return {
    route: (request) => call('route', request),
    run: (request, plan) => call('submit', request, { plan, yes: true }),
    runs: () => call('runs'),
    show: (id) => call('get', id),
    close() {
      child.disconnect();
      return once(child, 'exit');
    },
  };
}

function commandLine(place: Sandbox): Face {
  const call = (args: string[], input?: string) =>
    timed(() => node([bin, ...args, '--json'], place, input), JSON.parse);
  const planFile = (steps: Plan) => join(folderWith({ 'plan.yaml': { steps } }), 'plan.yaml');
  return {
    index: () => call(['index', '--force']),
    route: (request) => call(['route', '-'], request),
    run: (request, plan) => call(['run', '-', '--yes', ...(plan ? ['--plan', planFile(plan)] : [])], request),
    runs: () => call(['runs']),
    show: (id) => call(['show', id]),
  };
}

function hook(place: Sandbox): Face {
  return {
    route(prompt) {
      const event = JSON.stringify({ cwd: place.cwd, hook_event_name: 'UserPromptSubmit', prompt });
      return timed(
        () => node([bin, 'hook'], place, event),
        (hint) => ({ candidates: [{ agent: /- \/([\w-]+)/.exec(hint)?.[1] }] }),
      );
    },
  };
}

async function mcp(place: Sandbox): Promise<Face> {
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [bin, 'mcp'], ...place }));
  const call = async (name: string, input: Record<string, unknown>) =>
    (await client.callTool({ name, arguments: input })).structuredContent as Reply;
  async function run(taskDescription: string, plan?: Plan) {
    const reply = await call('route_agent', { taskDescription, plan });
    return reply.status === 'awaiting-approval' ? call('answer_run', { run: reply.id, answer: 'approve' }) : reply;
  }
  return {
    route: (taskDescription) => timed(() => call('plan_task', { taskDescription })),
    run: (request, plan) => timed(() => run(request, plan)),
    show: (id) => timed(() => call('get_run', { run: id })),
    close: () => client.close(),
  };
}

async function http({ cwd, env }: Sandbox): Promise<Face> {
  const server = await startServing(project(), [], { cwd, env });
  const text = async (path: string, body?: object) =>
    (await server.send(path, body ? { method: 'POST', body: JSON.stringify(body) } : {})).text();
  const call = (path: string, body?: object) => timed(() => text(path, body), JSON.parse);
  let following: ReturnType<typeof server.follow> | undefined;
  return {
    route: (request) => call('route', { request }),
    async run(request, plan) {
      following ??= server.follow();
      const { events } = await following;
      return timed(async () => {
        const { id } = await server.submit(request, { plan, yes: true });
        for (; ; await sleep(1)) {
          const ended = events.splice(0).find(({ data }) => data.id === id && data.status !== 'running');
          if (ended) return ended.data;
        }
      });
    },
    runs: () => call('runs'),
    show: (id) => call(`runs/${id}`),
    close: () => server.stop(),
  };
}

export const faces = { library, 'command line': commandLine, hook, MCP: mcp, HTTP: http };
export type FaceName = keyof typeof faces;
