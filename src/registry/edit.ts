/** Edits to a YAML or JSON text that leave the rest of it, comments and layout included, as it was. */
import { DEFAULT_SCALAR_STYLE_RULES, dump, SCALAR_STYLE, type ScalarStyleRule } from 'js-yaml';
import { childOf, type Spot } from './outline.ts';

/** Adds an item at the end of a list. */
export function withItem(source: string, list: Spot, item: unknown): string {
  return withEntry(source, list, JSON.stringify(item), [item]);
}

/** Sets a key of a mapping. Without a mapping, the text is taken to hold only comments. */
export function withKey(source: string, mapping: Spot | undefined, key: string, value: unknown): string {
  if (mapping?.kind !== 'mapping') return withLines(source, source.length, 0, { [key]: value });
  const old = childOf(mapping, key);
  if (!old?.key)
    return withEntry(source, mapping, `${JSON.stringify(key)}: ${JSON.stringify(value)}`, { [key]: value });
  if (mapping.flow) return `${source.slice(0, old.key.end)}: ${JSON.stringify(value)}${source.slice(old.end)}`;

  const end = old.end > old.key.end ? old.end : source.indexOf(':', old.key.end) + 1;
  const lines = blockOf(source, { [key]: value }, columnOf(source, old.key.start)).trimStart();
  return source.slice(0, old.key.start) + lines + source.slice(end);
}

/** Adds to a collection in its own style: `inline` inside brackets, which keeps JSON valid, or `block` as lines. */
function withEntry(source: string, holder: Spot, inline: string, block: unknown): string {
  const last = holder.children.at(-1);
  if (!holder.flow) {
    const start = holder.kind === 'mapping' ? (holder.children[0]?.key ?? holder).start : holder.start;
    return withLines(source, holder.end, columnOf(source, start), block);
  }
  if (!last) return source.slice(0, holder.start + 1) + inline + source.slice(holder.start + 1);
  const { start } = last.key ?? last;
  const before = source.slice(start - columnOf(source, start), start);
  const gap = before.trim() === '' ? newlineOf(source) + before : ' ';
  return `${source.slice(0, last.end)},${gap}${inline}${source.slice(last.end)}`;
}

/** Puts a value on new lines after the line that holds `after`. */
function withLines(source: string, after: number, column: number, value: unknown): string {
  const at = after + source.slice(after).search(/[\r\n]|$/);
  const block = blockOf(source, value, column);
  const newline = newlineOf(source);
  const added = columnOf(source, at) === 0 ? block + newline : newline + block;
  return source.slice(0, at) + added + source.slice(at);
}

function blockOf(source: string, value: unknown, column: number): string {
  // Text of several lines is quoted on one, so that a comment which follows cannot become part of it.
  const lines = dump(value, { lineWidth: -1, scalarStyleRules: ONE_LINE }).trimEnd().split('\n');
  return lines.map((line) => ' '.repeat(column) + line).join(newlineOf(source));
}

const { doubleQuoteForInvisibles, quoteInvalidPlain, fallbackToDoubleQuoted } = DEFAULT_SCALAR_STYLE_RULES;
const quoteLines: ScalarStyleRule = (layout) => {
  if (layout.node.value.includes('\n')) layout.style = SCALAR_STYLE.DOUBLE_QUOTED;
};
const ONE_LINE = [quoteLines, doubleQuoteForInvisibles, quoteInvalidPlain, fallbackToDoubleQuoted];

const newlineOf = (source: string): string => /\r\n?|\n/.exec(source)?.[0] ?? '\n';

const columnOf = (source: string, at: number): number =>
  at === 0 ? 0 : at - 1 - Math.max(source.lastIndexOf('\n', at - 1), source.lastIndexOf('\r', at - 1));
