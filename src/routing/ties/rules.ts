/** The rules that order tied agents, strongest first. */
import type { Agent, Settings } from '../../registry/schema.ts';
import { changedFiles } from './changed-files.ts';
import { byContextRule, byFileType } from './file-context.ts';
import { meritIn, tellingWords } from './traits.ts';

export interface Occasion {
  task: string;
  /** Files that the request names or came with. */
  files?: readonly string[];
  cwd?: string;
}

/** The higher an agent's merit the better; `why` is asked only of the winner. */
export interface Rule {
  merit(agent: Agent): number;
  why(agent: Agent): string;
  /** It says nothing of what the user wants, so it may only choose among agents that do the same job. */
  amongAlike?: true;
}

export interface Verdict {
  winner: Agent;
  why: string;
  /** The user's settings or files decided. */
  byUser: boolean;
}

export async function prefer(
  tied: Agent[],
  isAlike: (agent: Agent) => boolean,
  settings: Settings,
  occasion: Occasion,
): Promise<Verdict | undefined> {
  let left = tied;
  for await (const rule of rulesFor(settings, occasion)) {
    if (rule.amongAlike && !left.every(isAlike)) continue;
    const merits = left.map(rule.merit);
    const best = Math.max(...merits);
    left = left.filter((_, at) => merits[at] === best);
    if (left.length === 1) return { winner: left[0]!, why: rule.why(left[0]!), byUser: !rule.amongAlike };
  }
  // Agents that the user wrote down side by side are meant to differ, so the alphabet must not choose between them.
  if (!left.every(isAlike) || left.every(({ origin }) => origin === 'configured')) return undefined;
  const winner = left.reduce((first, agent) => (agent.name.toLowerCase() < first.name.toLowerCase() ? agent : first));
  return { winner, why: 'nothing else tells them apart, so its name decides', byUser: false };
}

/** A generator, so that git is asked only when the rules before it have not decided. */
async function* rulesFor(settings: Settings, { task, files = [], cwd }: Occasion): AsyncGenerator<Rule> {
  yield byPriority(settings.priorityOrder);
  yield byOrigin;
  yield bySpecialty(task);
  yield await byContextRule(settings.contextRules, files, cwd);
  yield byFileType(files);
  if (cwd !== undefined) {
    const changed = await changedFiles(cwd);
    yield await byContextRule(settings.contextRules, changed, cwd);
    yield byFileType(changed);
  }
  yield byKind;
}

const byPriority = (order: readonly string[]): Rule => ({
  merit: (agent) => meritIn(order, agent),
  why: () => 'it comes first in your priorityOrder',
});

const byOrigin: Rule = {
  merit: ({ origin }) => (origin === 'packaged' ? 0 : 1),
  why: () => 'it is your own, which comes before a packaged agent',
};

/** The specialist is the one that describes itself in more of the task's own words. */
function bySpecialty(task: string): Rule {
  const asked = tellingWords(task);
  const shared = ({ name, description }: Agent) => {
    const own = tellingWords(`${name} ${description}`);
    return [...asked].filter(([stem]) => own.has(stem)).map(([, text]) => text);
  };
  return {
    merit: (agent) => shared(agent).length,
    why: (agent) => `its specialty is the closest (${shared(agent).slice(0, 5).join(', ')})`,
    amongAlike: true,
  };
}

const KINDS: Agent['kind'][] = ['skill', 'agent', 'command', 'workflow', 'mcp'];

const byKind: Rule = {
  merit: ({ kind }) => -KINDS.indexOf(kind),
  why: ({ kind }) => `its type (${kind}) comes first`,
  amongAlike: true,
};
