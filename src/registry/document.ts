/** The one reader of the YAML and JSON files that users write. */
import { readFileSync } from 'node:fs';
import { CORE_SCHEMA, loadAll, mergeTag, YAMLException } from 'js-yaml';
import type * as z from 'zod';
import { messageOf, RouteslipError } from '../support/errors.ts';
import { type Fault, judge, sentenceOf } from './faults.ts';
import { outlineOf, type Path, type Spot, spotAt } from './outline.ts';
import { mend } from './slips.ts';

const YAML = CORE_SCHEMA.withTags(mergeTag);
const FAULTS_SHOWN = 5;
/** A hundred for each agent of the largest registry. The parser's record of many more would not fit a small heap. */
const MOST_VALUES = 2_000_000;
/** A fault takes many times the memory of its value, so a file is judged in parts of at most this size. */
const MOST_IN_PART = 100_000;
const limitOf = (values: number) => `the limit of ${values.toLocaleString('en')} values`;

export class Document {
  readonly file: string;
  readonly source: string;
  /** The content, not yet validated. An empty file is an empty mapping. */
  readonly raw: unknown;
  /** Too large for an outline, which takes a second parse and several times the memory. */
  readonly #vast: boolean;
  #outline: Spot | undefined;

  constructor(file: string, source = sourceOf(file)) {
    this.file = file;
    this.source = source;
    this.raw = this.#parse() ?? {};
    this.#vast = holdsOver(source, MOST_VALUES / 4);
  }

  get outline(): Spot | undefined {
    this.#outline ??= outlineOf(this.source);
    return this.#outline;
  }

  /** The content as `schema` reads it, after mending the slips that have only one meaning. */
  as<T>(schema: z.ZodType<T>): T {
    return this.#mended(schema, this.raw, []);
  }

  /** Refuses a large file at its first bad part. The parts are each item of the list under `key`, and all the rest. */
  sift(key: string, item: z.ZodType): void {
    if (!expandsOver(this.raw, MOST_IN_PART)) return;
    const { [key]: list, ...rest } = this.raw as Record<string, unknown>;
    this.checkSize(rest, [], `Apart from its ${key}, it`);
    for (const [at, part] of Array.isArray(list) ? list.entries() : []) {
      this.checkSize(part, [key, at]);
      this.#mended(item, part, [key, at]);
    }
  }

  /** Refuses a part that is too large to judge at once. */
  checkSize(part = this.raw, path: Path = [], whole = 'It'): void {
    if (!expandsOver(part, MOST_IN_PART)) return;
    const sentence = sentenceOf({ path, message: `is past ${limitOf(MOST_IN_PART)}.` }, whole);
    throw new RouteslipError('limit', `${this.file}: ${sentence}`);
  }

  error(faults: readonly Fault[]): RouteslipError {
    const lines = faults.slice(0, FAULTS_SHOWN).map((fault) => {
      const line = this.lineOf(fault.path);
      return `${this.file}${line ? `:${line}` : ''}: ${sentenceOf(fault, 'The file')}`;
    });
    if (faults.length > FAULTS_SHOWN) lines.push(`And ${faults.length - FAULTS_SHOWN} more.`);
    return new RouteslipError('config', lines.join('\n'));
  }

  /** Undefined in a vast file. */
  lineOf(path: Path): number | undefined {
    if (this.#vast) return undefined;
    const spot = spotAt(this.outline, path);
    return this.source.slice(0, (spot?.key ?? spot)?.start ?? 0).split(/\r\n?|\n/).length;
  }

  #mended<T>(schema: z.ZodType<T>, part: unknown, path: Path): T {
    for (;;) {
      const verdict = judge(schema, part, path);
      if (!verdict.faults) return verdict.value;
      const left = verdict.faults.filter((fault) => !mend(this.raw, fault, () => this.#written(fault)));
      if (left.length === verdict.faults.length) throw this.error(left);
    }
  }

  #written(fault: Fault): string | undefined {
    if (this.#vast) throw this.error([fault]);
    return spotAt(this.outline, fault.path)?.text;
  }

  #parse(): unknown {
    if (holdsOver(this.source, MOST_VALUES)) {
      throw new RouteslipError(
        'limit',
        `${this.file}: It is past ${limitOf(MOST_VALUES)}, counting lines, commas and colons.`,
      );
    }
    let documents: unknown[];
    try {
      documents = loadAll(this.source, { schema: YAML, maxTotalMergeKeys: MOST_VALUES }).filter((one) => one !== null);
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      const at = error.mark?.line ?? 0;
      const hint = hintFor(this.source, at);
      throw new RouteslipError('config', `${this.file}:${at + 1}: Not valid YAML or JSON: ${error.reason}.${hint}`);
    }
    if (documents.length > 1) {
      throw new RouteslipError('config', `${this.file}: It holds several documents. Remove the "---" between them.`);
    }
    if (this.source.includes('*') && expandsOver(documents, MOST_VALUES)) {
      throw new RouteslipError('limit', `${this.file}: Its aliases expand past ${limitOf(MOST_VALUES)}.`);
    }
    return documents[0];
  }
}

export function sourceOf(file: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file));
  } catch (cause) {
    const reasons: Record<string, string> = {
      ENOENT: 'There is no such file.',
      EISDIR: 'It is a folder, not a file.',
      ERR_ENCODING_INVALID_ENCODED_DATA: 'It is not UTF-8 text. Save it as UTF-8.',
    };
    const reason = reasons[(cause as NodeJS.ErrnoException).code ?? ''] ?? messageOf(cause);
    throw new RouteslipError('config', `${file}: ${reason}`, { cause });
  }
}

/** The likely cause of a syntax error on a line, which the parser's own words seldom give. */
function hintFor(source: string, at: number): string {
  const lines = source.split(/\r\n?|\n/);
  const line = lines[at] ?? '';
  // Some mistakes trip the parser only on a later line.
  const firstWith = (pattern: RegExp) => lines.findIndex((text, index) => index <= at && pattern.test(text)) + 1;
  const [space, comment] = [firstWith(/^ *\u00a0|[:-]\u00a0/), firstWith(/(^|[\s,{])\/[/*]/)];
  if (line.includes('\0')) return ' Save the file as UTF-8.';
  if (line.startsWith('```')) return ' Remove the Markdown fence around the text.';
  if (space) return ` Line ${space} holds a non-breaking space; use a plain one.`;
  if (comment && /^\s*[{/]/.test(source)) return ` Remove the comment on line ${comment}; JSON has none.`;
  if (/^ *\t/.test(line)) return ' Indent with spaces, not tabs.';
  if (/[[,] ?\$\{/.test(line)) return ' Inside [ ], put quotes around a value that holds ${...}.';
  if (line.split(': ', 3).length > 2 && !line.includes('{')) return ' Put quotes around text that holds ": ".';
  return '';
}

function holdsOver(source: string, values: number): boolean {
  const separator = /[\n,:]/g;
  let count = 0;
  while (source.length > values && count <= values && separator.test(source)) count++;
  return count > values;
}

/** Counts the values as parsed, since aliases let a small file stand for a vast or circular one. */
function expandsOver(root: unknown, values: number): boolean {
  const pending = typeof root === 'object' ? [root] : [];
  for (let seen = 0; pending.length > 0; ) {
    for (const value of Object.values(pending.pop() ?? {})) {
      if (++seen > values) return true;
      if (typeof value === 'object' && value !== null) pending.push(value);
    }
  }
  return false;
}
