/** Walks a folder of agents, commands or skills. */
import type { Dirent } from 'node:fs';
import { basename, join } from 'node:path';
import { type Definition, parseDefinition } from './definition.ts';
import type { Shelf } from './places.ts';
import { type Format, isInside, type Listed, type Reader } from './reader.ts';
import { jsonOf, stringsOf } from './tables.ts';

export interface Found {
  /** As found, and with links resolved. */
  file: string;
  real: string;
  /** Its folders and its own name: a, b for `a/b.md` and `a/b/SKILL.md` alike. Empty for a skill given by itself. */
  path: string[];
  definition: Definition;
  scenarios?: Scenarios;
}

/** An `evals/scenarios.json`. */
export interface Scenarios {
  file: string;
  /** The agent that it says it is for. */
  name: string;
  positive: string[];
  negative: string[];
}

export interface Haul {
  found: Found[];
  /** Scenarios that sit beside no skill. */
  strays: Scenarios[];
  /** Folders among the skills that are whole plugins. */
  plugins: string[];
}

const DEEPEST = 10;
const MOST_LINKED_FOLDERS = 25_000;
const PASSED_OVER = new Set(['node_modules', '.git', '.system']);
const DEFINITION_ENDING = /\.(md|markdown|toml)$/i;
const SKILL = 'SKILL.md';

const SCENARIOS: Format<{ skill?: string; positive: string[]; negative: string[] }> = {
  id: 'scenarios',
  ending: /\.json$/,
  parse(text) {
    const { skill, positive, negative } = jsonOf(text);
    if (!positive && !negative) throw new Error('It has neither a "positive" nor a "negative" list.');
    if ([positive, negative].flat().some((item) => item instanceof Object)) {
      throw new Error('Each item of "positive" and "negative" should be the text of a request.');
    }
    const requests = (list: unknown) => stringsOf(list).filter((request) => request.trim());
    return { skill: stringsOf(skill)[0], positive: requests(positive), negative: requests(negative) };
  },
};

/** `start` is a folder of definitions or, as a plugin's manifest may give, one definition. */
export const scan = (reader: Reader, start: string, shelf: Shelf, bounds?: string): Haul =>
  new Scan(reader, shelf, bounds).from(start);

/** How a walk came to a folder. */
interface Way {
  path: string[];
  /** The real folders passed through. */
  above: string[];
  throughLink: boolean;
}

class Scan {
  readonly #reader: Reader;
  readonly #shelf: Shelf;
  readonly #bounds: string | undefined;
  readonly #extension: string;
  readonly #haul: Haul = { found: [], strays: [], plugins: [] };
  readonly #reachedByLink = new Set<string>();

  constructor(reader: Reader, shelf: Shelf, bounds: string | undefined) {
    this.#reader = reader;
    this.#shelf = shelf;
    this.#bounds = bounds;
    this.#extension = shelf.extension ?? '.md';
  }

  from(start: string): Haul {
    if (start.endsWith(this.#extension)) this.#take(start, [stemOf(basename(start))]);
    else this.#walk(start, { path: [], above: [], throughLink: false });
    return this.#haul;
  }

  #walk(folder: string, way: Way): void {
    const listed = this.#enter(folder, way);
    if (!listed) return;
    const { path } = way;
    const { kind, nested } = this.#shelf;
    const holds = (name: string) => listed.entries.some((entry) => entry.name === name);
    const isSkill = kind !== 'agent' && holds(SKILL) && (path.length > 0 || (kind === 'skill' && !!this.#bounds));
    const isPlugin = kind === 'skill' && !nested && path.length === 1 && holds('.claude-plugin');

    if (isSkill) this.#take(join(folder, SKILL), path, this.#scenariosIn(folder));
    else if (kind === 'skill' && holds('evals')) this.#haul.strays.push(...[this.#scenariosIn(folder) ?? []].flat());
    if (isPlugin) this.#haul.plugins.push(folder);
    else if (isSkill && kind === 'skill') this.#reader.release(folder);
    if (isPlugin || (isSkill && kind === 'skill')) return;

    for (const entry of listed.entries.filter(({ name }) => !PASSED_OVER.has(name))) {
      const child = join(folder, entry.name);
      const isLink = entry.isSymbolicLink();
      if (entry.isDirectory() || (isLink && this.#reader.isFolder(child))) {
        const above = [...way.above, listed.real];
        this.#walk(child, { path: [...path, entry.name], above, throughLink: way.throughLink || isLink });
      } else if (kind === 'skill') {
        this.#explainLoose(child, entry, path.length === 0);
      } else if (!isSkill && entry.name.endsWith(this.#extension)) {
        this.#take(child, [...path, stemOf(entry.name)]);
      }
    }
  }

  #enter(folder: string, { path, above, throughLink }: Way): Listed | undefined {
    if (path.length > DEEPEST) {
      return this.#reader.skip(folder, `It is more than ${DEEPEST} folders deep.`, 'Move its definitions up.');
    }
    const listed = this.#reader.list(folder, this.#bounds);
    if (!listed || !throughLink) return listed;
    // A link to a folder above is a cycle, and links that fan out would have one folder walked many times over.
    if (this.#reachedByLink.has(listed.real) || above.some((outer) => isInside(listed.real, outer))) return undefined;
    if (this.#reachedByLink.size >= MOST_LINKED_FOLDERS) {
      return this.#reader.skip(
        above[0] ?? folder,
        `Its links lead to over ${MOST_LINKED_FOLDERS} folders.`,
        'Link to less.',
      );
    }
    this.#reachedByLink.add(listed.real);
    return listed;
  }

  #take(file: string, path: string[], scenarios?: Scenarios): void {
    const { kind, played = false } = this.#shelf;
    const options = { toml: this.#extension === '.toml', label: path.join(' '), played };
    const format = { id: kind, ending: DEFINITION_ENDING, parse: (text: string) => parseDefinition(text, options) };
    const read = this.#reader.read(file, format, this.#bounds);
    if (read) this.#haul.found.push({ file, real: read.real, path, definition: read.value, scenarios });
  }

  #scenariosIn(folder: string): Scenarios | undefined {
    const file = join(folder, 'evals', 'scenarios.json');
    const read = this.#reader.read(file, SCENARIOS, this.#bounds)?.value;
    return read && { file, name: read.skill ?? basename(folder), positive: read.positive, negative: read.negative };
  }

  /** Reports a file among skills that was surely meant as one, and a link that leads nowhere. */
  #explainLoose(file: string, entry: Dirent, atTop: boolean): void {
    const name = entry.name.toLowerCase();
    if (name === 'skill.md' || (atTop && name.endsWith('.md') && name !== 'readme.md')) {
      this.#reader.skip(file, `A skill is a folder that holds ${SKILL}.`, `Move it to NAME/${SKILL}.`);
    } else if (entry.isSymbolicLink()) {
      this.#reader.list(file, this.#bounds);
    }
  }
}

const stemOf = (name: string): string => name.replace(/(\.agent)?\.(md|toml)$/, '');
