/** Projects, requests and stores of a given size. */
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { dump } from 'js-yaml';
import { promptFor, skillAt, skillName, writeSkills } from '../skills.ts';
import { bin, node, type Sandbox, sandbox } from '../support.ts';

const usualAgents = 10;
const usualOutputBytes = 1000;

/** A server's log, such as people paste and commands print. Its dash keeps it from being plain ASCII. */
export function logOf(bytes: number): string {
  const lines = Array.from({ length: Math.ceil(bytes / 70) }, (_, at) => {
    const time = new Date(1.8e12 + at * 137).toISOString();
    return `${time} ${at % 9 ? 'INFO' : 'WARN —'} GET /orders/${(at * 7919) % 100_003} took ${at % 311} ms on "node-${at % 13}"\n`;
  });
  return Buffer.from(lines.join('')).toString('utf8', 0, bytes);
}

/** A task for the first agent, followed by a pasted log. */
export const requestOf = (bytes: number): string => `${promptFor(0)}:\n\n${logOf(bytes - promptFor(0).length - 3)}`;

export const planOf = (steps: number) =>
  Array.from({ length: steps }, (_, at) => ({ agent: skillName(at % usualAgents), task: promptFor(at % usualAgents) }));

/** A trusted, indexed project. Each agent `listed` in agents.yaml is a real process that prints `outputBytes`. */
export function projectWith({ listed = usualAgents, skills = 0, outputBytes = usualOutputBytes } = {}): Sandbox {
  const agents = Array.from({ length: listed }, (_, at) => skillAt(at)).map(({ name, description }) => ({
    name,
    description,
  }));
  const place = sandbox({
    '.git/HEAD': '',
    'agents.yaml': dump({ run: { command: ['cat', 'output.log'] }, agents }),
    'output.log': logOf(outputBytes),
  });
  writeSkills(join(place.env.HOME!, '.claude', 'skills'), skills);
  for (const command of ['index', 'trust']) node([bin, command], place);
  return place;
}

/** A project whose store holds this many finished runs. */
export function projectAfter(runs: number): Sandbox {
  const place = projectWith();
  execFileSync(process.execPath, [fileURLToPath(new URL('history.js', import.meta.url)), String(runs)], {
    ...place,
    input: JSON.stringify(planOf(3)),
  });
  return place;
}
