/** Settles which of the files on the hosts' shelves are live, and makes agents of them. */
import { basename, dirname } from 'node:path';
import type { Place } from '../place.ts';
import type { Agent, Host } from '../schema.ts';
import { entryOf } from './entry.ts';
import { expand, HOSTS, hostNames, type Shelf } from './places.ts';
import type { Reader } from './reader.ts';
import { type Found, type Haul, type Scenarios, scan } from './scan.ts';

/** One file as one host sees it. */
export interface Offer {
  found: Found;
  host: Host;
  shelf: Shelf;
  name: string;
  origin: Agent['origin'];
  plugin?: string;
  /** An earlier host owns the folder, so this offer can only add a host to an agent. */
  borrowed?: boolean;
}

export interface Shelved {
  offers: Offer[];
  strays: Scenarios[];
  /** Folders among Claude Code's user skills that are whole plugins. */
  plugins: string[];
}

/** All that the table's folders hold, in order of precedence. */
export function readShelves(reader: Reader, place: Place, projects: readonly string[]): Shelved {
  const hauls = new Map<string, Haul>();
  const shelved: Shelved = { offers: [], strays: [], plugins: [] };
  for (const host of hostNames) {
    for (const shelf of HOSTS[host].shelves) {
      for (const pattern of [...shelf.folders, ...(shelf.borrowed ?? [])]) {
        const origin = pattern.startsWith('.') ? 'project' : 'user';
        for (const folder of expand(pattern, host, place.env, projects)) {
          const isFirst = !hauls.has(folder) && shelf.folders.includes(pattern);
          if (isFirst) hauls.set(folder, scan(reader, folder, shelf));
          const haul = hauls.get(folder);
          if (haul && isFirst && host === 'claude' && origin === 'user') shelved.plugins.push(...haul.plugins);
          for (const found of haul?.found ?? []) {
            const name = nameOn(shelf, found, isFirst ? reader : undefined);
            if (name) shelved.offers.push({ found, host, shelf, name, origin, borrowed: !isFirst });
          }
        }
      }
    }
  }
  shelved.strays = [...hauls.values()].flatMap(({ strays }) => strays);
  return shelved;
}

/** What a host calls a file, or undefined when it does not load it. The reason goes to `reader`. */
export function nameOn(shelf: Shelf, { file, path, definition }: Found, reader?: Reader): string | undefined {
  const skip = (cause: string, fix: string) => reader?.skip(file, cause, fix);
  if (definition.disabled) return undefined;
  if (shelf.kind === 'skill' && path.length > 1 && !shelf.nested) {
    return skip('Its host loads only skills that sit directly in the skills folder.', 'Move or link its folder there.');
  }
  if (shelf.namedBy === 'frontmatter' && (!definition.name || definition.guessed)) {
    return skip(
      `Its frontmatter has no ${definition.name ? 'description' : 'name'}.`,
      'Add one, or move the file away.',
    );
  }
  const byPath = shelf.kind === 'command' ? path.join(':') : path.at(-1);
  const choices = shelf.namedBy === 'path' ? [byPath, definition.name] : [definition.name, byPath];
  const name = choices.find(Boolean) ?? basename(dirname(file));
  if (isUsable(name, shelf)) return name;
  return skip('Its name cannot be typed in its host.', 'Rename it with letters, digits and hyphens.');
}

/** A name goes on a command line or after a slash, and Claude Code keeps the colon in agents' names for plugins. */
function isUsable(name: string, { kind, namedBy }: Shelf): boolean {
  if (name.length > 200 || /^-|\p{Cc}/u.test(name)) return false;
  if (namedBy === 'frontmatter') return !name.includes(':');
  return kind === 'agent' || namedBy !== 'path' || !/\s/.test(name);
}

/** One agent for each live definition, with every host that can invoke it. */
export function agentsOf(offers: readonly Offer[], reader: Reader): Agent[] {
  const winners = new Map<string, Offer>();
  // People link or copy a skill into each host's folder, and all those are one agent.
  const known = new Map<string, Agent>();

  for (const offer of offers) {
    const { found, host, shelf, name } = offer;
    const slot = [host, shelf.typed?.startsWith('/') ? '/' : shelf.kind, name].join('\0');
    const winner = winners.get(slot);
    if (winner) {
      if (!offer.borrowed && winner.found.real !== found.real) reportShadow(reader, offer, winner);
      continue;
    }
    winners.set(slot, offer);

    const asLink = [shelf.kind, offer.plugin, found.real].join('\0');
    const asCopy = [shelf.kind, name, found.definition.description].join('\0');
    const agent = known.get(asLink) ?? known.get(asCopy) ?? (offer.borrowed ? undefined : agentOf(offer));
    if (!agent) continue;
    known.set(asLink, agent).set(asCopy, agent);
    addHost(agent, offer);
  }
  return [...new Set(known.values())];
}

export function addScenarios(agent: Agent, { positive, negative }: Scenarios): void {
  agent.examples = [...new Set([...agent.examples, ...positive])];
  agent.counterExamples = [...new Set([...agent.counterExamples, ...negative])];
}

function reportShadow(reader: Reader, { found, host, shelf, name }: Offer, winner: Offer): void {
  reader.report({
    kind: 'shadowed',
    file: found.file,
    message: `The ${shelf.kind} "${name}" is shadowed: ${HOSTS[host].title} uses ${winner.found.file} instead.`,
    fix: 'Rename or remove one of the two.',
  });
}

function agentOf({ found, shelf, name, origin, plugin }: Offer): Agent {
  const { description, useWhen, capabilities } = found.definition;
  return entryOf({
    name,
    description,
    capabilities,
    origin,
    kind: shelf.kind,
    file: found.file,
    useWhen: useWhen ? [useWhen] : [],
    ...(plugin && { plugin }),
  });
}

function addHost(agent: Agent, { found, host, shelf, name }: Offer): void {
  if (agent.run.some((runner) => host in runner)) return;
  const { manual, indirect, body } = found.definition;
  const played = shelf.played || indirect;
  const typed = indirect && shelf.kind !== 'agent' ? '*' : shelf.typed;
  if (found.scenarios) addScenarios(agent, found.scenarios);
  if (manual) agent.manual = true;
  if (played && body) agent.instructions ??= body;
  if (typed) agent.hosts = { ...agent.hosts, [host]: typed.replace('*', () => name) };
  agent.run.push({ [host]: played ? {} : { [shelf.kind]: name } });
}
