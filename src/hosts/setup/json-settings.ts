/** routeslip's entries in a host's JSON settings. */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { getNodeValue, type Node } from 'jsonc-parser';
import { readText, writeAtomically } from '../../support/files.ts';
import { fileKey } from '../../support/paths.ts';
import { append, nodeAt, remove, treeOf } from './json-text.ts';
import { type Change, changeOf } from './settings-file.ts';

export interface Entry {
  /** Of the list or object that holds it. */
  path: string[];
  /** Its key, in an object. */
  key?: string;
  value: unknown;
  /** Which install a value points to, if it is this entry as some install wrote it. */
  installOf(value: unknown): string | undefined;
}

/** The containers that set-up had to make, as dotted paths, with '' for the file. Only these are removed once empty. */
type Made = Set<string>;

const BLANK = '{}\n';

function oursIn(text: string, { path, key, installOf }: Entry): Node | undefined {
  const candidates = key === undefined ? nodeAt(text, path)?.children : [nodeAt(text, [...path, key])];
  return candidates?.find((node) => node && installOf(getNodeValue(node)));
}

function withEntry(given: string, entry: Entry, made: Made): string {
  const { path, key, value, installOf } = entry;
  const ours = oursIn(given, entry);
  // The user may have adjusted it, so one that points to this install is left alone.
  if (ours && installOf(getNodeValue(ours)) === installOf(value)) return given;
  let text = ours ? remove(given, ours) : given;
  let container = treeOf(text);
  for (const [at, name] of path.entries()) {
    const within = path.slice(0, at + 1);
    const isList = at === path.length - 1 && key === undefined;
    if (!nodeAt(text, within)) {
      text = append(text, container, isList ? [] : {}, name);
      made.add(within.join('.'));
    }
    const found = nodeAt(text, within);
    if (found?.type !== (isList ? 'array' : 'object')) {
      throw new Error(`Its "${within.join('.')}" is not ${isList ? 'a list' : 'an object'}.`);
    }
    container = found;
  }
  if (key !== undefined && nodeAt(text, [...path, key]))
    throw new Error(`It has a "${key}" of its own in "${path.join('.')}".`);
  return append(text, container, value, key);
}

function withoutEntry(given: string, entry: Entry, made: Made): string {
  let text = given;
  for (let ours = oursIn(text, entry); ours; ours = oursIn(text, entry)) text = remove(text, ours);
  for (let depth = entry.path.length; depth > 0; depth--) {
    const within = entry.path.slice(0, depth);
    const node = nodeAt(text, within);
    if (node?.length === 2 && made.has(within.join('.'))) text = remove(text, node);
  }
  return text;
}

function madeIn(receipt: string): Made {
  try {
    return new Set(JSON.parse(readText(receipt)));
  } catch {
    return new Set();
  }
}

export function jsonChanges(file: string, entries: Entry[], state: string, undo: boolean): Change[] {
  const receipt = join(state, 'setup', `${fileKey(file)}.json`);
  const made = madeIn(receipt);

  function install(text: string | undefined): string {
    if (text === undefined) made.add('');
    return entries.reduce((edited, entry) => withEntry(edited, entry, made), text?.trim() ? text : BLANK);
  }

  function uninstall(text: string | undefined): string | undefined {
    if (!text?.trim()) return text;
    const left = entries.reduceRight((edited, entry) => withoutEntry(edited, entry, made), text);
    return left === BLANK && made.has('') ? undefined : left;
  }

  return changeOf(file, undo ? uninstall : install).map(({ path, apply }) => ({
    path,
    apply() {
      if (!undo) writeAtomically(receipt, JSON.stringify([...made]));
      apply();
      if (undo) rmSync(receipt, { force: true });
    },
  }));
}
