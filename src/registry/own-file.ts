/** Writes to the project's own agents.yaml. */
import { readFileSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { messageOf, RouteslipError } from '../support/errors.ts';
import { readText, writeAtomically } from '../support/files.ts';
import { packaged } from '../support/paths.ts';

/** The packaged agents, headed by the line that gives editors completion and checking. */
export function starterText(): string {
  const schema = pathToFileURL(packaged('agents.schema.json')).href;
  const body = readText(packaged('agents.yaml')).replace(/^# yaml-language-server:.*\n/, '');
  return `# yaml-language-server: $schema=${schema}\n${body}`;
}

/** Never overwrites. */
export function createFile(file: string, text: string): void {
  explained(file, () => writeFileSync(file, text, { flag: 'wx' }));
}

/** Keeps the file's mode, its byte order mark and any link that leads to it. */
export function replaceFile(file: string, text: string): void {
  explained(file, () => {
    const real = realpathSync(file);
    const mark = readFileSync(real, { encoding: 'utf8', flag: 'r+' }).startsWith('\ufeff') ? '\ufeff' : '';
    writeAtomically(real, mark + text, statSync(real).mode & 0o777);
  });
}

function explained(file: string, write: () => void): void {
  try {
    write();
  } catch (cause) {
    throw new RouteslipError('config', `Cannot write ${file}: ${messageOf(cause)}`, { cause });
  }
}
