import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { start } from '../../dispatch/support.ts';
import { referenceServer, withClis } from './real-clis.ts';

export const hosts = ['claude', 'codex', 'pi', 'gemini', 'opencode', 'copilot'];

const patch = (path) => `apply_patch <<'END'\n*** Begin Patch\n*** Add File: ${path}\n+written\n*** End Patch\nEND`;

/** The tool calls with which each CLI's model writes a file, reads one, runs a command and calls `ref`'s tools. */
export const calls = {
  claude: {
    write: (file_path) => ({ tool: 'Write', input: { file_path, content: 'written\n' } }),
    read: (file_path) => ({ tool: 'Read', input: { file_path } }),
    run: (command) => ({ tool: 'Bash', input: { command } }),
    mcp: (name, input) => ({ tool: `mcp__ref__${name}`, input }),
  },
  codex: {
    write: (path) => calls.codex.run(patch(path)),
    read: (path) => calls.codex.run(`cat ${path}`),
    run: (cmd) => ({ tool: 'exec_command', input: { cmd } }),
    mcp: (name, input) => ({ tool: `mcp__ref.${name.replace('-', '_')}`, input }),
  },
  pi: {
    write: (path) => ({ tool: 'write', input: { path, content: 'written\n' } }),
    read: (path) => ({ tool: 'read', input: { path } }),
    run: (command) => ({ tool: 'bash', input: { command } }),
  },
  gemini: {
    write: (file_path) => ({ tool: 'write_file', input: { file_path, content: 'written\n' } }),
    read: (file_path) => ({ tool: 'read_file', input: { file_path } }),
    run: (command) => ({ tool: 'run_shell_command', input: { command } }),
    mcp: (name, input) => ({ tool: `mcp_ref_${name}`, input }),
  },
  opencode: {
    write: (filePath) => ({ tool: 'write', input: { filePath, content: 'written\n' } }),
    read: (filePath) => ({ tool: 'read', input: { filePath } }),
    run: (command) => ({ tool: 'bash', input: { command, description: 'Runs it' } }),
    mcp: (name, input) => ({ tool: `ref_${name}`, input }),
  },
  copilot: {
    write: (path) => ({ tool: 'create', input: { path, file_text: 'written\n' } }),
    read: (path) => ({ tool: 'view', input: { path } }),
    run: (command) => ({ tool: 'bash', input: { command, description: 'Runs it' } }),
    mcp: (name, input) => ({ tool: `ref-${name}`, input }),
  },
};

const [command, ...args] = referenceServer;

/** For each CLI, the settings that connect the reference MCP server as `ref`. */
export const referenceSettings = {
  claude: { home: { '.claude.json': { mcpServers: { ref: { type: 'stdio', command, args } } } } },
  codex: { codexConfig: `[mcp_servers.ref]\ncommand = ${JSON.stringify(command)}\nargs = ${JSON.stringify(args)}\n` },
  gemini: { files: { '.gemini/settings.json': { mcpServers: { ref: { command, args } } } } },
  opencode: { files: { 'opencode.json': { mcp: { ref: { type: 'local', command: referenceServer } } } } },
  copilot: {
    home: { '.copilot/mcp-config.json': { mcpServers: { ref: { type: 'local', command, args, tools: ['*'] } } } },
  },
};

/**
 * Dispatches one step to a real CLI, and checks that it reached for no other host. `script` may be a function that is
 * given `path(name)` for the project and the run's `folder`, and gives the list of turns.
 */
export async function stepWith(host, { run = { [host]: {} }, script = ['Done.'], agent, handoff, ...setting } = {}) {
  const { cwd, env, model } = await withClis([host], setting);
  const path = (name) => join(cwd, name);
  const started = start(run, { agent, env, handoff: { cwd, ...handoff } });
  model.script = Array.isArray(script) ? script : script({ path, folder: started.folder });
  const result = await started.result;
  await model.close();
  expect(model.outside).toEqual([]);
  return { ...result, model, path, has: (name) => existsSync(path(name)), streamed: started.streamed() };
}
