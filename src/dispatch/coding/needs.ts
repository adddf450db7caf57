/** What a tool call needs to be granted, and what to tell the user when it was not. */
import { headOf } from '../excerpt.ts';
import type { Call } from '../runner.ts';
import type { Grants } from './grants.ts';
import type { Job } from './job.ts';
import { textAt } from './json.ts';

export interface Need {
  kind: 'read' | 'edit' | 'command' | 'web' | 'mcp' | 'other';
  /** The tool, as the CLI names it. For MCP, as `allow` does where that is known. */
  tool: string;
  /** The path or command line. */
  subject?: string;
}

const toolNames: [Need['kind'], RegExp][] = [
  ['read', /^(read|read_file|view|grep|grep_search|glob|find|ls|list_directory)$/i],
  ['edit', /^(edit|write|notebookedit|write_file|replace|create|apply_patch)$/i],
  ['command', /^(bash|powershell|run_shell_command)$/i],
  ['web', /^(google_)?web_?(search|fetch)$/i],
  ['mcp', /^mcp_/],
];

/** Knows the built-in tools of all six CLIs, no two of which use one name for different things. */
export function needOf(tool = 'a tool', input?: unknown): Need {
  const kind = toolNames.find(([, names]) => names.test(tool))?.[0] ?? 'other';
  const keys = kind === 'command' ? ['command'] : ['file_path', 'filePath', 'path'];
  return { kind, tool, subject: keys.map((key) => textAt(input, key)).find(Boolean) };
}

/** Whether nothing of this kind was granted, so that a CLI was not even given such a tool. */
export function isWithheld({ kind }: Need, { edit, commands, web, mcp }: Grants): boolean {
  return { read: false, other: false, edit: !edit, command: commands.length === 0, web: !web, mcp: mcp.length === 0 }[
    kind
  ];
}

export function describe({ tool, subject = '' }: Need, call: Call): string {
  const [line, ...more] = headOf(subject, call).split('\n', 2);
  return line ? `${headOf(tool, call)} (${line}${more.length > 0 ? '…' : ''})` : headOf(tool, call);
}

/** The setting that would let the call through. */
export function remedyFor({ kind, tool, subject = '' }: Need, { grants, notice, call }: Job): string {
  const where = `for ${call.agent.name} in agents.yaml`;
  const add = (entry: string) => `To let it, add \`allow: [${entry}]\` ${where}.${notice ? ` ${notice}` : ''}`;
  switch (kind) {
    case 'edit':
      return grants.edit
        ? "`permissions: edit` covers the step's directory only, less .git and what the CLI itself protects."
        : `To let it, set \`permissions: edit\` ${where}.`;
    case 'command': {
      const words = /^[\w./-]+( [a-z][\w-]*(?!\S))?/.exec(headOf(subject, call))?.[0] ?? 'COMMAND';
      const granted = grants.commands.some((command) => `${subject} `.startsWith(`${command} `));
      return granted
        ? `Each command in the line must be in \`allow\` ${where}, and no file is redirected.`
        : add(words);
    }
    case 'web':
      return add('web');
    case 'mcp':
      return add(tool.startsWith('mcp__') ? tool : 'mcp__SERVER__TOOL');
    case 'read':
      return "It may read the step's directory and the files given with --file, unless the CLI's own settings deny it.";
    case 'other':
      return `If that is an MCP tool, add \`allow: [mcp__SERVER__TOOL]\` ${where}.`;
  }
}
