/** OpenCode edits and runs commands unasked. Its settings are overlaid here so that it asks us first. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { makePrivateFolder, readText, writeAtomically } from '../../../support/files.ts';
import type { Env } from '../../../support/paths.ts';
import { outputsFolder } from '../../packet.ts';
import { type Reply, unavailable } from '../../runner.ts';
import { type Job, wholePrompt } from '../job.ts';
import { at, parsedObject, textAt } from '../json.ts';
import { runSession } from './session.ts';

const builtInAgents = ['build', 'plan'];
const builtInCommands = ['init', 'review'];

/**
 * Settings are merged by key and the last rule that matches wins. So these keys are patterns that nobody else would
 * write, which puts them after every rule of the user's or of an agent's. Rules about reading are left to hold.
 */
function permissionsOf({ tools, grants, readable, spec }: Job): object {
  if (!tools) return { '**': 'deny' };
  const askIf = (granted: boolean) => (granted ? 'ask' : 'deny');
  const folders = readable.folders.map((folder) => [join(folder, '*'), 'allow']);
  const servers = grants.mcp.map(({ server }) => [`${server}_**`, 'ask']);
  return {
    '**_**': 'deny',
    ...Object.fromEntries(servers),
    'external_directory**': { '*': 'ask', ...Object.fromEntries(folders) },
    'edit**': askIf(grants.edit),
    'bash**': askIf(grants.commands.length > 0),
    'web**': askIf(grants.web),
    // A subagent would follow rules of its own.
    'task**': 'deny',
    ...(spec.skill && { 'skill**': { [spec.skill]: 'allow' } }),
  };
}

/** An agent's own rules outrank the general ones, so each of `agents` that may run is held to ours too. */
export function openCodeEnv(job: Job, agents: string[] = []): Env {
  const permission = permissionsOf(job);
  const given = parsedObject(job.call.env.OPENCODE_CONFIG_CONTENT ?? '');
  const held = [...builtInAgents, ...agents].map((name) => [name, { ...Object(at(given, 'agent', name)), permission }]);
  const settings = {
    ...given,
    ...(job.spec.model && { model: job.spec.model }),
    default_agent: job.spec.agent ?? 'build',
    agent: { ...Object(at(given, 'agent')), ...Object.fromEntries(held) },
  };
  return { OPENCODE_PERMISSION: JSON.stringify(permission), OPENCODE_CONFIG_CONTENT: JSON.stringify(settings) };
}

/** OpenCode's settings with every agent and command file read in. They go by file, as it cuts long output to a pipe. */
async function resolvedSettings(program: string, { call }: Job): Promise<unknown> {
  const { cwd, step } = call.handoff;
  const file = join(call.folder, `opencode-${step}.json`);
  makePrivateFolder(call.folder);
  const output = openSync(file, 'w', 0o600);
  try {
    const options = { cwd, env: { ...call.env, PWD: cwd }, signal: call.signal, killSignal: 'SIGKILL' } as const;
    await once(spawn(program, ['debug', 'config'], { ...options, stdio: ['ignore', output, 'ignore'] }), 'close');
    const settings = parsedObject(readText(file));
    if (!settings) throw unavailable('OpenCode could not read its settings. `opencode debug config` says why');
    return settings;
  } finally {
    closeSync(output);
    rmSync(file, { force: true });
  }
}

/** The agents that a named agent or command brings in. Given a name that it cannot run, OpenCode would carry on. */
async function namedAgents(program: string, job: Job): Promise<string[]> {
  const { agent, command } = job.spec;
  if (!agent && !command) return [];
  const settings = await resolvedSettings(program, job);
  if (agent) {
    const found = at(settings, 'agent', agent);
    const known = builtInAgents.includes(agent) || typeof found === 'object';
    if (!known || at(found, 'disable') || at(found, 'mode') === 'subagent') {
      throw unavailable(`OpenCode has no primary agent named ${agent}`);
    }
  }
  if (command && !builtInCommands.includes(command) && !textAt(settings, 'command', command, 'template')) {
    throw unavailable(`OpenCode has no command named ${command}`);
  }
  return [agent, command && textAt(settings, 'command', command, 'agent')].filter((name) => name !== undefined);
}

/** In a command's arguments OpenCode inlines `@path` and runs !`this`, and nothing escapes that. So they go by file. */
function withCommand(job: Job): { job: Job; prompt: string } {
  const folder = outputsFolder(job.call.folder);
  const file = join(folder, `task-${job.call.handoff.step}.md`);
  writeAtomically(file, wholePrompt(job));
  const readable = { ...job.readable, folders: [...job.readable.folders, folder] };
  return { job: { ...job, readable }, prompt: `/${job.spec.command} Read your task in ${file}` };
}

export async function runOpenCode(command: string[], given: Job): Promise<Reply> {
  const agents = await namedAgents(command[0] ?? '', given);
  const { job, prompt } = given.spec.command ? withCommand(given) : { job: given, prompt: wholePrompt(given) };
  return runSession({ title: 'OpenCode', command, env: openCodeEnv(job, agents), prompt: () => prompt }, job);
}
