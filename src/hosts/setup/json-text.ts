/** Adds to and removes from JSON with comments, touching no other character. A removal undoes an addition exactly. */
import { createScanner, findNodeAtLocation, type Node, type ParseError, parseTree } from 'jsonc-parser';

export type Path = (string | number)[];

/** Throws an error that gives the place and the cause. */
export function treeOf(text: string): Node {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (first) throw new Error(`It is not valid JSON (line ${text.slice(0, first.offset).split('\n').length}).`);
  if (tree?.type !== 'object') throw new Error('It does not hold an object.');
  return tree;
}

export const nodeAt = (text: string, path: Path): Node | undefined => findNodeAtLocation(treeOf(text), path);

const endOf = (node: Node): number => node.offset + node.length;

const marginAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';

/** Where the comma after a member is, if it has one. */
function commaAfter(text: string, member: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(member));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

/** Puts `value` last in a list, or under `key` last in an object. */
export function append(text: string, container: Node, value: unknown, key?: string): string {
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const last = container.children?.at(-1);
  const closer = endOf(container) - 1;
  const at = text.slice(0, closer).trimEnd().length;
  const isBare = !last && at === closer;
  const isSpread = isBare || text.slice(at, closer).includes('\n');

  const outer = marginAt(text, container.offset);
  const json =
    (key === undefined ? '' : `${JSON.stringify(key)}: `) + JSON.stringify(value, undefined, isSpread ? step : 0);
  const member = isSpread ? `\n${json}`.replaceAll('\n', newline + outer + step) : ` ${json}`;
  const rest = (isBare ? newline + outer : '') + text.slice(at);
  if (!last) return text.slice(0, at) + member + rest;
  if (commaAfter(text, last) !== undefined) return `${text.slice(0, at)}${member},${rest}`;
  return `${text.slice(0, endOf(last))},${text.slice(endOf(last), at)}${member}${rest}`;
}

/** Removes a list's item, or an object's value with its key. */
export function remove(text: string, node: Node): string {
  const member = node.parent?.type === 'property' ? node.parent : node;
  const siblings = member.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1];
  const own = commaAfter(text, member);
  const comma = own ?? (previous && commaAfter(text, previous));
  const blanked = comma === undefined ? text : `${text.slice(0, comma)}\0${text.slice(comma + 1)}`;

  const before = blanked.slice(0, member.offset);
  const after = blanked.slice(endOf(member));
  // The line break after a comment must stay, unless another follows.
  const gap = before.slice(previous ? endOf(previous) : member.parent?.offset);
  const endsComment = gap.trimEnd().split('\n').at(-1)?.includes('//');
  const kept = endsComment && !/^[\0 \t]*\r?\n/.test(after) ? before : before.trimEnd();
  const isEmptied = siblings.length === 1 && kept.length - 1 === member.parent?.offset;
  return (kept + (isEmptied ? after.replace(/^\s+/, '') : after)).replace('\0', '');
}
