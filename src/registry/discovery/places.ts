/** Where each host keeps what it can invoke. */
import { join, resolve } from 'node:path';
import { type Env, userHome } from '../../support/paths.ts';
import type { Host } from '../schema.ts';

export type Kind = 'skill' | 'command' | 'agent';

export interface Shelf {
  kind: Kind;
  /**
   * Highest precedence first. `./` is each project folder, the nearest first; `~/` is the home folder; `$/` is the
   * host's own user folder.
   */
  folders: string[];
  /** Another host's folders, which this one reads too. They add no entries, only another way to run them. */
  borrowed?: string[];
  /** What names an entry: its path under the folder, its frontmatter alone, or either, the frontmatter first. */
  namedBy: 'path' | 'frontmatter' | 'either';
  /** What to type or name in the host, with `*` for the name. Absent when the host cannot invoke it. */
  typed?: string;
  /** The host's CLI cannot be told to use such an entry, so it is given the entry's text as its role. */
  played?: true;
  /** Skills may sit in folders of folders. */
  nested?: true;
  extension?: '.toml';
}

export interface HostPlaces {
  title: string;
  /** The user folder under the home folder, and the variable that moves it. */
  home: string;
  variable?: string;
  /** Skills come before commands: where the two are typed alike, a skill wins. */
  shelves: Shelf[];
}

// biome-ignore format: it is a table
export const HOSTS: Record<Host, HostPlaces> = {
  claude: { title: 'Claude Code', home: '.claude', variable: 'CLAUDE_CONFIG_DIR', shelves: [
    { kind: 'skill', namedBy: 'path', typed: '/*', folders: ['$/skills', './.claude/skills'] },
    { kind: 'command', namedBy: 'path', typed: '/*', folders: ['$/commands', './.claude/commands'] },
    { kind: 'agent', namedBy: 'frontmatter', typed: '*', folders: ['./.claude/agents', '$/agents'] },
  ] },
  codex: { title: 'Codex', home: '.codex', variable: 'CODEX_HOME', shelves: [
    { kind: 'skill', namedBy: 'either', typed: '$*', nested: true, folders: ['./.agents/skills', './.codex/skills', '~/.agents/skills', '$/skills'] },
    { kind: 'agent', namedBy: 'either', typed: '*', played: true, extension: '.toml', folders: ['./.codex/agents', '$/agents'] },
  ] },
  pi: { title: 'Pi', home: '.pi/agent', variable: 'PI_CODING_AGENT_DIR', shelves: [
    { kind: 'skill', namedBy: 'either', typed: '/skill:*', nested: true, folders: ['./.pi/skills', './.agents/skills', '$/skills', '~/.agents/skills'] },
    { kind: 'agent', namedBy: 'either', played: true, folders: ['./.pi/agents', '$/agents'] },
  ] },
  gemini: { title: 'Gemini CLI', home: '.gemini', shelves: [
    { kind: 'skill', namedBy: 'either', typed: '*', folders: ['./.agents/skills', './.gemini/skills', '~/.agents/skills', '$/skills'] },
    { kind: 'command', namedBy: 'path', typed: '/*', extension: '.toml', folders: ['./.gemini/commands', '$/commands'] },
    { kind: 'agent', namedBy: 'either', typed: '@*', played: true, folders: ['./.gemini/agents', '$/agents'] },
  ] },
  opencode: { title: 'OpenCode', home: '.config/opencode', shelves: [
    { kind: 'skill', namedBy: 'either', typed: '*', nested: true, folders: ['./.opencode/skills', './.agents/skills', '$/skills', '~/.agents/skills'], borrowed: ['./.claude/skills', '~/.claude/skills'] },
    { kind: 'command', namedBy: 'path', typed: '/*', folders: ['./.opencode/commands', '$/commands'] },
    { kind: 'agent', namedBy: 'either', typed: '@*', folders: ['./.opencode/agents', '$/agents'] },
  ] },
  copilot: { title: 'Copilot CLI', home: '.copilot', variable: 'COPILOT_HOME', shelves: [
    { kind: 'skill', namedBy: 'either', typed: '/*', folders: ['./.github/skills', './.agents/skills', '$/skills', '~/.agents/skills'], borrowed: ['./.claude/skills'] },
    { kind: 'agent', namedBy: 'path', typed: '*', folders: ['$/agents', './.github/agents'], borrowed: ['./.claude/agents'] },
  ] },
};

export const hostNames = Object.keys(HOSTS) as Host[];

export function hostFolder(host: Host, env: Env): string {
  const { home, variable } = HOSTS[host];
  const moved = variable && env[variable];
  if (moved) return resolve(moved);
  return host === 'opencode' && env.XDG_CONFIG_HOME ? join(env.XDG_CONFIG_HOME, host) : join(userHome(env), home);
}

/** The folders that make one of a project's folders worth a look: `.claude`, `.agents` and so on. */
export const projectMarks = (): Set<string> =>
  new Set(
    Object.values(HOSTS)
      .flatMap(({ shelves }) => shelves.flatMap(({ folders }) => folders))
      .flatMap((folder) => /^\.\/([^/]+)/.exec(folder)?.[1] ?? []),
  );

/** The real folders that one of the table's stands for. */
export function expand(folder: string, host: Host, env: Env, projects: readonly string[]): string[] {
  const bases = folder[0] === '.' ? projects : [folder[0] === '~' ? userHome(env) : hostFolder(host, env)];
  return bases.map((base) => join(base, folder.slice(2)));
}
