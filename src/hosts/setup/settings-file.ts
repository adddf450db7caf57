/** Reads and replaces a host's settings file as its owner keeps it: linked, with its mode and its byte order mark. */
import { isUtf8 } from 'node:buffer';
import { chmodSync, lstatSync, readFileSync, realpathSync, rmSync, statSync } from 'node:fs';
import { messageOf, RouteslipError } from '../../support/errors.ts';
import { writeAtomically } from '../../support/files.ts';

/** One thing to do on disk. All are worked out before any is done, so that a refusal changes nothing. */
export interface Change {
  path: string;
  apply(): void;
}

const MARK = '\ufeff';

function exactTextOf(file: string): string {
  const bytes = readFileSync(file);
  if (!isUtf8(bytes) || bytes.includes(0)) throw new Error('It is not UTF-8 text.');
  return bytes.toString();
}

/** `edit` is given undefined for a missing file, and may give that to have it removed. It throws to refuse the file. */
export function changeOf(file: string, edit: (text: string | undefined) => string | undefined): Change[] {
  try {
    const entry = lstatSync(file, { throwIfNoEntry: false });
    const real = entry ? realpathSync(file) : file;
    const whole = entry && exactTextOf(real);
    const mark = whole?.startsWith(MARK) ? MARK : '';
    const before = whole?.slice(mark.length);
    const after = edit(before);
    if (after === before) return [];
    if (after === undefined && !entry?.isSymbolicLink()) return [{ path: file, apply: () => rmSync(file) }];

    const mode = entry ? statSync(real).mode & 0o777 : 0o600;
    if (!(mode & 0o200)) throw new Error('It is read-only.');
    function apply(): void {
      writeAtomically(real, mark + (after ?? ''), mode);
      // The umask narrows the mode of a new file.
      chmodSync(real, mode);
    }
    return [{ path: file, apply }];
  } catch (error) {
    throw new RouteslipError('config', `${file} cannot be edited, so nothing was changed. ${messageOf(error)}`);
  }
}
