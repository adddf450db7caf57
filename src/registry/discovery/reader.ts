/** Every look that discovery takes at the disk goes through here, so that none escapes the fingerprint or the bounds. */
import { type Dirent, lstatSync, readdirSync, realpathSync } from 'node:fs';
import { sep } from 'node:path';
import { messageOf } from '../../support/errors.ts';
import { readText } from '../../support/files.ts';
import type { Watch } from '../fingerprint.ts';
import type { Problem } from '../registry.ts';

/** What each file gave when it last had this stamp. Raise the version when a parser's output changes. */
export interface Memo {
  version: typeof MEMO_VERSION;
  files: Record<string, Remembered>;
}
type Remembered = { stamp: number; value?: unknown; cause?: string };
const MEMO_VERSION = 3;

/** How to read one sort of file. What `parse` gives is cached, so it must be plain JSON and hold no secret. */
export interface Format<T> {
  /** Tells apart two readings of one file. */
  id: string;
  parse(text: string): T;
  /** What the real file's name must match, where a link could pass another file off as this sort. */
  ending?: RegExp;
  mebibytes?: number;
}

export interface Listed {
  real: string;
  entries: Dirent[];
}

/** Whether `path` is `folder` or lies under it. Both are absolute and normal. */
export const isInside = (folder: string, path: string): boolean =>
  path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);

export class Reader {
  readonly #watch: Watch;
  readonly #earlier: Memo['files'];
  readonly #problems = new Map<string, Problem>();
  readonly memo: Memo = { version: MEMO_VERSION, files: {} };

  constructor(watch: Watch, memo: unknown) {
    const earlier = memo as Memo | undefined;
    this.#watch = watch;
    this.#earlier = earlier?.version === MEMO_VERSION ? earlier.files : {};
  }

  get problems(): Problem[] {
    return [...this.#problems.values()];
  }

  /** Several hosts may come upon one file, and it is reported once. */
  report(problem: Problem): undefined {
    this.#problems.set(`${problem.file}\0${problem.message}`, problem);
  }

  skip(file: string, cause: string, fix: string): undefined {
    this.report({ kind: 'broken', file, message: `Skipped. ${cause}`, fix });
  }

  /** A folder's entries by name, and where it really is. `bounds` is a real folder that links may not leave. */
  list(folder: string, bounds?: string): Listed | undefined {
    const found = this.#locate(folder, bounds);
    if (!found?.stats.isDirectory()) return undefined;
    try {
      const entries = readdirSync(folder, { withFileTypes: true });
      return { real: found.real, entries: entries.sort((one, other) => (one.name < other.name ? -1 : 1)) };
    } catch (error) {
      return this.#unreadable(folder, error);
    }
  }

  /** Whether a path is a folder, through any link. */
  isFolder(path: string): boolean {
    return this.#watch.add(path).stats?.isDirectory() ?? false;
  }

  isFile(path: string): boolean {
    return this.#watch.add(path).stats?.isFile() ?? false;
  }

  /** Stops watching a folder whose files of interest are each watched, which spares every freshness check a stat. */
  release(folder: string): void {
    this.#watch.remove(folder);
  }

  /** Undefined when the file is absent, or is skipped and reported. */
  read<T>(file: string, format: Format<T>, bounds?: string): { real: string; value: T } | undefined {
    const found = this.#locate(file, bounds);
    if (!found) return undefined;
    const { real, stats, stamp } = found;
    const { mebibytes = 4 } = format;
    if (!stats.isFile()) return this.skip(file, 'It is not a plain file.', 'Remove or rename it.');
    if (format.ending && !format.ending.test(real)) {
      return this.skip(file, 'It links to another type of file.', 'Link to a file of its own type, or remove it.');
    }
    if (stats.size > mebibytes * 2 ** 20) return this.skip(file, `It is over ${mebibytes} MiB.`, 'Shorten it.');

    const key = `${format.id} ${file}`;
    let known = this.memo.files[key] ?? this.#earlier[key];
    try {
      if (known?.stamp !== stamp) known = { stamp, ...attempt(format, readText(file)) };
    } catch (error) {
      return this.#unreadable(file, error);
    }
    this.memo.files[key] = known;
    return known.cause
      ? this.skip(file, known.cause, 'Correct the file, or remove it.')
      : { real, value: known.value as T };
  }

  #locate(path: string, bounds: string | undefined) {
    const { stamp, stats } = this.#watch.add(path);
    try {
      if (!stats && !lstatSync(path, { throwIfNoEntry: false })) return undefined;
      if (!stats) return this.skip(path, 'It is a link that leads nowhere.', 'Restore its target, or remove it.');
      const real = realpathSync.native(path);
      if (bounds === undefined || isInside(bounds, real)) return { stamp, stats, real };
      return this.skip(path, 'It leads outside its plugin.', 'Move the target into the plugin.');
    } catch (error) {
      return (error as NodeJS.ErrnoException).code === 'ENOTDIR' ? undefined : this.#unreadable(path, error);
    }
  }

  #unreadable(path: string, error: unknown): undefined {
    const code = (error as NodeJS.ErrnoException).code ?? messageOf(error);
    this.skip(path, `It cannot be read (${code}).`, 'Check its permissions and any link on the way to it.');
  }
}

function attempt(format: Format<unknown>, text: string): Omit<Remembered, 'stamp'> {
  if (text.includes('\0')) return { cause: 'It is not UTF-8 text.' };
  try {
    return { value: format.parse(text.replace(/\r\n?/g, '\n')) };
  } catch (error) {
    return { cause: messageOf(error) };
  }
}
