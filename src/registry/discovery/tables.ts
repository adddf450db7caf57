/**
 * Other programs' settings, of which only a few values are wanted and any may have the wrong shape. The parsers' own
 * errors are not passed on, because they quote the file, which may hold secrets.
 */
import { parse as parseToml, TomlError } from 'smol-toml';

export type Table = Record<string, unknown>;

export const tableOf = (value: unknown): Table =>
  typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Table) : {};

/** The strings of a list, or one string alone. */
export const stringsOf = (value: unknown): string[] => [value].flat().filter((item) => typeof item === 'string');

export function jsonOf(text: string): Table {
  try {
    return text.trim() ? tableOf(JSON.parse(text)) : {};
  } catch (error) {
    const position = / at position (\d+)/.exec((error as Error).message)?.[1];
    const line = position && ` (line ${text.slice(0, Number(position)).split('\n').length})`;
    const hint = /^[ \t]*(\/[/*]|```)/m.test(text) ? ' Remove the comment or Markdown fence.' : '';
    throw new Error(`It is not valid JSON${line ?? ''}.${hint}`);
  }
}

export function tomlOf(text: string): Record<string, unknown> {
  try {
    return parseToml(text);
  } catch (error) {
    throw new Error(`It is not valid TOML${error instanceof TomlError ? ` (line ${error.line})` : ''}.`);
  }
}
