/** An agent's `permissions` and `allow`, in the one form from which each CLI's switches are made. */
import type { Agent } from '../../registry/schema.ts';

export interface Grants {
  edit: boolean;
  /** The first words of each command that may run. */
  commands: string[];
  /** With no `tool`, all of the server's tools. */
  mcp: { server: string; tool?: string }[];
  web: boolean;
}

export const noGrants: Grants = { edit: false, commands: [], mcp: [], web: false };

/** Words that no shell and no CLI's rule syntax reads as anything more. */
const plainWords = /^[\w./@][\w./@:=+ -]*$/;

/** `server` is the one that a runner's `mcp` names. An entry of no known form grants nothing, and is `ignored`. */
export function grantsOf(
  { permissions, allow }: Pick<Agent, 'permissions' | 'allow'>,
  server?: string,
): Grants & { ignored: string[] } {
  const grants: Grants = { edit: permissions === 'edit', commands: [], mcp: [], web: false };
  const ignored: string[] = [];
  for (const entry of server ? [...allow, `mcp__${server}`] : allow) {
    const mcp = /^mcp__([\w-]+?)(?:__([\w.*-]+))?$/.exec(entry.slice(0, 256));
    const command = commandOf(entry);
    if (entry === 'web') grants.web = true;
    else if (mcp?.[1]) grants.mcp.push({ server: mcp[1], tool: mcp[2] === '*' ? undefined : mcp[2] });
    else if (!entry.startsWith('mcp__') && plainWords.test(command)) grants.commands.push(command);
    else ignored.push(entry);
  }
  return { ...grants, ignored };
}

/** Also takes an entry as Claude Code's settings spell it: `Bash(npm test:*)`. */
function commandOf(entry: string): string {
  const command = /^Bash\((.*)\)$/.exec(entry)?.[1] ?? entry;
  return command
    .replace(/[: ]\*$/, '')
    .split(' ')
    .filter(Boolean)
    .join(' ');
}

export const mcpName = ({ server, tool }: Grants['mcp'][number]): string => `mcp__${server}${tool ? `__${tool}` : ''}`;

/** The grants as entries of `allow`. */
export const allowOf = ({ commands, mcp, web }: Grants): string[] => [
  ...commands,
  ...mcp.map(mcpName),
  ...(web ? ['web'] : []),
];
