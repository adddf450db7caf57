import { distance } from 'fastest-levenshtein';
import { RouteslipError } from '../support/errors.ts';

const NAMES_SHOWN = 40;
/** Longer text is no slip of the keyboard, and edit distance is quadratic. */
const LONGEST_TYPO = 100;

/** Normalising can take quadratic time, so text that is longer than any name is left as it is. */
const fold = (name: string): string =>
  (name.length > 1000 ? name : name.normalize('NFKC')).toLowerCase().replace(/^[@/$]|[\s_-]+/g, '');

/** The names that `typed` could stand for, from the strictest reading that gives any. */
function readings(names: readonly string[], typed: string): string[] {
  if (names.includes(typed)) return [typed];
  const wanted = fold(typed);
  const near = byLastPart(names).get(lastPart(wanted)) ?? [];
  const whole = near.filter((name) => fold(name) === wanted);
  return whole.length > 0 ? whole : near.filter((name) => fold(name).endsWith(`:${wanted}`));
}

const lastPart = (name: string): string => name.slice(name.lastIndexOf(':') + 1);

// Reading a request looks up many words in one list of names.
const tables = new WeakMap<readonly string[], Map<string, string[]>>();

function byLastPart(names: readonly string[]): Map<string, string[]> {
  let table = tables.get(names);
  if (table) return table;
  table = new Map();
  for (const name of names) {
    const key = lastPart(fold(name));
    if (!table.get(key)?.push(name)) table.set(key, [name]);
  }
  tables.set(names, table);
  return table;
}

/** The agent that `typed` names: exactly, then in any case or spacing, then as the end of one `plugin:name`. */
export function findName(names: readonly string[], typed: string): string | undefined {
  const found = readings(names, typed);
  return found.length === 1 ? found[0] : undefined;
}

/** As `findName`, but throws an error that helps the user to the right name. */
export function resolveName(names: readonly string[], typed: string): string {
  const [name, ...others] = readings(names, typed);
  if (name !== undefined && others.length === 0) return name;
  const quoted = JSON.stringify(typed.slice(0, LONGEST_TYPO));
  if (name !== undefined) {
    throw new RouteslipError(
      'unknown',
      `${quoted} could be any of: ${listed([name, ...others])}. Give the whole name.`,
    );
  }
  const known = names.length > 0 ? `Known agents: ${listed(names)}.` : 'There are no agents.';
  throw new RouteslipError('unknown', `Unknown agent ${quoted}.${didYouMean(names, typed)} ${known}`);
}

/** ` Did you mean "x"?` for the choice that is a slip away from `typed`, or failing that holds it; else nothing. */
export function didYouMean(choices: readonly string[], typed: string): string {
  if (typed.length > LONGEST_TYPO) return '';
  const wanted = fold(typed);
  let nearest: string | undefined;
  let least = Math.max(2, Math.floor(wanted.length / 3)) + 1;
  for (const choice of choices) {
    const compared = typed.includes(':') ? choice : lastPart(choice);
    const edits = distance(wanted, fold(compared));
    if (edits < least && edits < wanted.length) [nearest, least] = [choice, edits];
  }
  if (wanted.length >= 3) nearest ??= choices.find((choice) => fold(choice).includes(wanted));
  return nearest === undefined ? '' : ` Did you mean ${JSON.stringify(nearest)}?`;
}

function listed(names: readonly string[]): string {
  const rest = names.length - NAMES_SHOWN;
  return names.slice(0, NAMES_SHOWN).join(', ') + (rest > 0 ? ` and ${rest} more (see \`routeslip agents\`)` : '');
}
