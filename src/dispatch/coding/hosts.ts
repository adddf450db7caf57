/** What can be said of a coding CLI without starting it. Plans are drawn up from this, so it loads little. */
import { HOSTS } from '../../registry/discovery/places.ts';
import type { CodingSpec } from '../../registry/runner-schema.ts';
import type { Agent, Host } from '../../registry/schema.ts';
import { findProgram, missingProgram, type Site } from '../process/find-program.ts';
import { allowOf, type Grants, grantsOf } from './grants.ts';

const entryKinds = ['agent', 'skill', 'command'] as const;

interface HostFacts {
  npm: string;
  /** What a headless run can be told to run as. */
  runs: readonly (typeof entryKinds)[number][];
  /** Grants that the CLI has no narrow switch for, and the reason to give. They are left out. */
  lacks?: { grants: Partial<Grants>; because: string; unlessEditing?: boolean };
}

const hosts: Record<Host, HostFacts> = {
  claude: { npm: '@anthropic-ai/claude-code', runs: entryKinds },
  codex: {
    npm: '@openai/codex',
    runs: ['skill'],
    lacks: {
      grants: { commands: [] },
      because: 'Codex runs commands only inside its sandbox, which has no network and cannot write .git',
    },
  },
  pi: {
    npm: '@earendil-works/pi-coding-agent',
    runs: ['skill', 'command'],
    lacks: { grants: { mcp: [], web: false }, because: 'Pi runs without MCP or web tools' },
  },
  gemini: { npm: '@google/gemini-cli', runs: ['skill', 'command'] },
  opencode: { npm: 'opencode-ai', runs: entryKinds },
  copilot: {
    npm: '@github/copilot',
    runs: ['agent', 'skill'],
    lacks: {
      grants: { commands: [] },
      because: 'Copilot CLI can write files through any shell, so commands need `permissions: edit`',
      unlessEditing: true,
    },
  },
};

export const titleOf = (host: Host): string => HOSTS[host].title;

const defaults = ['claude', 'codex', 'pi'] as const;
const install = (host: Host) => `${titleOf(host)} (npm install -g ${hosts[host].npm})`;

/** The CLI that takes an agent with no `run`. */
export const defaultHost = (site: Site): Host | undefined => defaults.find((host) => findProgram(host, site));

export const noCodingCli =
  `No coding CLI was found on PATH. Install ${install('claude')}, ${install('codex')} or ${install('pi')}, ` +
  'or give the agent a `run`';

/** Why this runner cannot be used there, if it cannot. */
export function missingCli(host: Host, spec: CodingSpec, site: Site): string | undefined {
  const missing = missingProgram(spec.bin ?? host, site);
  if (missing) return spec.bin ? missing : `${missing}. Install ${install(host)}`;
  const { runs, lacks } = hosts[host];
  const title = titleOf(host);
  const foreign = entryKinds.find((kind) => spec[kind] && !runs.includes(kind));
  if (foreign) return `${title} takes no \`${foreign}\`. Put its text in the agent's \`instructions\` instead`;
  if (spec.skill && spec.command) return `${title} can run a \`skill\` or a \`command\`, but not both`;
  if (spec.mcp && lacks?.grants.mcp) return lacks.because;
  return undefined;
}

/** What the CLI is really granted, which may be less than the agent asks for. The `notice` then says so. */
export function grantedBy(host: Host | 'acp', agent: Agent, server?: string): { grants: Grants; notice?: string } {
  const { ignored, ...asked } = grantsOf(agent, server);
  const lacks = host === 'acp' ? undefined : hosts[host].lacks;
  const grants = lacks?.unlessEditing && asked.edit ? asked : { ...asked, ...lacks?.grants };
  const withheld = allowOf(asked).filter((entry) => !allowOf(grants).includes(entry));
  const notices = [
    withheld.length > 0 && `Not granted: ${withheld.join(', ')}. ${lacks?.because}.`,
    ignored.length > 0 && `Not granted: ${ignored.join(', ')}. \`allow\` takes plain words, mcp__SERVER or web.`,
  ];
  return { grants, notice: notices.filter(Boolean).join(' ') || undefined };
}

/** The part of a step's terms that depends on the CLI. */
export function codingTerms(host: Host | 'acp', agent: Agent, spec: Pick<CodingSpec, 'mcp'> = {}) {
  const { grants, notice } = grantedBy(host, agent, spec.mcp);
  return { permissions: agent.permissions, allow: allowOf(grants), notice };
}
