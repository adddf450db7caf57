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

/** The text of each of `keys` that is set. */
export function fieldsOf<Key extends string>(head: string, keys: readonly Key[]): Partial<Record<Key, string>> {
  const whole = parsed(head);
  const fields: Partial<Record<Key, string>> = {};
  for (const key of keys) {
    const value = whole?.[key];
    const text = typeof value === 'string' ? value : whole && value === undefined ? '' : salvaged(head, key);
    if (text.trim()) fields[key] = text.trim();
  }
  return fields;
}

function parsed(yaml: string): Record<string, unknown> | undefined {
  try {
    const value = load(yaml, { schema: FAILSAFE_SCHEMA });
    return typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}

/** The dialogue of an example often stands at the margin, where it looks like keys. */
const NEXT_KEY = /^(?!user:|assistant:)[a-z][\w-]*:/;

/** One key's value: as YAML if its own lines are that, and otherwise just as written. */
function salvaged(head: string, key: string): string {
  const lines = head.split('\n');
  const start = lines.findIndex((line) => line.startsWith(`${key}:`));
  if (start < 0) return '';
  const next = lines.findIndex((line, at) => at > start && NEXT_KEY.test(line));
  const entry = lines.slice(start, next < 0 ? undefined : next);
  const value = parsed(entry.join('\n'))?.[key];
  if (typeof value === 'string') return value;

  const written = entry
    .map((line) => line.trim())
    .join('\n')
    .slice(key.length + 1)
    .trim();
  const quoted = /^["']/.test(written) && written.length > 1 && written[0] === written.at(-1);
  return quoted ? written.slice(1, -1) : written.replace(/^[|>][+-]?\n/, '');
}
