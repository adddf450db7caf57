/** Reads a file of cases: a JSON object on each line, or one list in JSON or YAML. */
import * as z from 'zod';
import { Document, sourceOf } from '../registry/document.ts';
import { judge, sentenceOf } from '../registry/faults.ts';
import { resolveName } from '../registry/names.ts';
import { messageOf, RouteslipError } from '../support/errors.ts';
import { checkRequest } from '../support/limits.ts';
import type { Case } from './evaluate.ts';

// Other keys are let through, so that a case can carry its author's notes.
const CaseSpec = z.object({
  request: z.string(),
  expect: z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(z.string())),
  ordered: z.boolean().optional(),
  tag: z.coerce.string().nullish(),
});

interface Entry {
  line: number;
  value(): unknown;
}

function listEntries(file: string, source: string): Entry[] {
  const { raw, outline } = new Document(file, source);
  if (!Array.isArray(raw)) return [];
  let [line, at] = [1, 0];
  return raw.map((value, index) => {
    const start = Math.max(at, outline?.children[index]?.start ?? 0);
    line += source.slice(at, start).split('\n').length - 1;
    at = start;
    return { line, value: () => value };
  });
}

function parseLine(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error(`Expected {"request": "...", "expect": [...]} on one line, in JSON: ${messageOf(cause)}`, {
      cause,
    });
  }
}

function entriesOf(file: string): Entry[] {
  const source = sourceOf(file).replace(/\r\n?/g, '\n');
  if (source.includes('\0')) throw new RouteslipError('config', `${file}: It is not UTF-8 text. Save it as UTF-8.`);
  const lines = source
    .split('\n')
    .map((text, at) => ({ text: text.trim(), line: at + 1 }))
    .filter(({ text }) => text !== '' && !/^(?:#|\/\/)/.test(text));
  if (/^[[-]/.test(lines[0]?.text ?? '')) return listEntries(file, source);
  return lines.map(({ text, line }) => ({ line, value: () => parseLine(text.replace(/,$/, '')) }));
}

function caseOf({ line, value }: Entry, names: readonly string[]): Case {
  const verdict = judge(CaseSpec, value());
  if (verdict.faults) throw new Error(sentenceOf(verdict.faults[0]!, 'The case'));
  const { request, expect, ordered, tag } = verdict.value;
  checkRequest(request);
  // An agent that was renamed would otherwise pass for a routing error.
  return { line, request, expect: expect.map((name) => resolveName(names, name)), ordered, tag: tag ?? undefined };
}

/** Throws for the first case that is not valid, naming its line. */
export function readCases(file: string, names: readonly string[]): Case[] {
  const entries = entriesOf(file);
  if (entries.length === 0) throw new RouteslipError('config', `${file}: It holds no cases.`);
  return entries.map((entry) => {
    try {
      return caseOf(entry, names);
    } catch (cause) {
      throw new RouteslipError('config', `${file}:${entry.line}: ${messageOf(cause)}`, { cause });
    }
  });
}
