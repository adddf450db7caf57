/** Frontmatter as the hosts read it: nearly one real file in ten is not valid YAML, and loads all the same. */
import { FAILSAFE_SCHEMA, load } from 'js-yaml';

export interface Parts {
  /** With its opening line, so that line numbers hold. Empty when there is none. */
  head: string;
  body: string;
}

export function splitFrontmatter(text: string): Parts {
  const opening = /^\s*---[ \t]*\n/.exec(text);
  if (!opening) return { head: '', body: text };
  const closing = /^---+[ \t]*$/gm;
  closing.lastIndex = opening[0].length;
  const found = closing.exec(text);
  if (!found) throw new Error('Its frontmatter opens with "---" but never closes.');
  return { head: text.slice(0, found.index), body: text.slice(closing.lastIndex) };
}

/** The text of each of `keys` that is set. Each key is read by itself, so a fault in one spoils no other. */
export function fieldsOf<Key extends string>(head: string, keys: readonly Key[]): Partial<Record<Key, string>> {
  const entries = head
    .replace(DRESSED_KEY, (written, key) => (keys.includes(key) ? `${key}:` : written))
    .split(BEFORE_KEY);
  // Frontmatter that is indented, or in braces, has no keys at the margin.
  const whole = entries.length === 1 ? parsed(head) : undefined;
  const fields: Partial<Record<Key, string>> = {};
  for (const key of keys) {
    const entry = entries.find((text) => text.startsWith(`${key}:`));
    const value = entry ? valueIn(entry, key, head) : whole?.[key];
    if (typeof value === 'string' && value.trim()) fields[key] = value.trim();
  }
  return fields;
}

/** YAML allows quotes around a key, and spaces after it. */
const DRESSED_KEY = /^["']?([\w-]+)["']? *:/gm;
/** The dialogue of an example often stands at the margin, where it looks like keys. */
const BEFORE_KEY = /\n(?!user:|assistant:)(?=[a-z][\w-]*:)/;

function valueIn(entry: string, key: string, head: string): string {
  const written = entry.slice(key.length + 1).trim();
  const value = simpleValue(written) ?? parsed(entry)?.[key] ?? parsed(head)?.[key];
  if (typeof value === 'string') return value;

  const text = written
    .split('\n')
    .map((line) => line.trim())
    .join('\n');
  const isQuoted = /^["']/.test(text) && text.length > 1 && text[0] === text.at(-1);
  return isQuoted ? text.slice(1, -1) : text.replace(/^[|>][+-]?\n/, '');
}

/** Most values are one plain or quoted line. The YAML parser is most of a cold start, so they are spared it. */
function simpleValue(written: string): string | undefined {
  if (written.includes('\n')) return undefined;
  if (/^\w/.test(written)) return /\s#/.test(written) ? undefined : written;
  try {
    return written.startsWith('"') ? JSON.parse(written) : undefined;
  } catch {
    return undefined;
  }
}

function parsed(yaml: string): Record<string, unknown> | undefined {
  try {
    const value = load(yaml, { schema: FAILSAFE_SCHEMA });
    return typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}
