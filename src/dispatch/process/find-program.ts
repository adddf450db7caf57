import { accessSync, constants, statSync } from 'node:fs';
import { basename, delimiter, dirname, resolve } from 'node:path';
import { readText } from '../../support/files.ts';
import type { Env } from '../../support/paths.ts';

/** Where a step would run. */
export interface Site {
  env: Env;
  cwd: string;
}

/** The file that running `name` there would start, if there is one. */
export function findProgram(name: string, { env, cwd }: Site): string | undefined {
  const folders = basename(name) === name ? (env.PATH ?? env.Path ?? '/usr/bin:/bin').split(delimiter) : [''];
  const endings = process.platform === 'win32' ? ['.exe', '.com', '.cmd', ''] : [''];
  return folders.flatMap((folder) => endings.map((ending) => resolve(cwd, folder, name + ending))).find(isProgram);
}

function isProgram(file: string): boolean {
  try {
    if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return false;
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** Why `name` cannot be run there, if it cannot. */
export function missingProgram(name: string, site: Site): string | undefined {
  if (findProgram(name, site)) return undefined;
  if (basename(name) === name) return `${name} was not found on PATH`;
  return `${resolve(site.cwd, name)} was not found, or is not executable`;
}

/**
 * What a package manager's `.cmd` shim would start. Windows runs such a file only through a shell, which would read the
 * arguments as commands and cut them at a line break.
 */
export function behindShim(file: string | undefined): string[] | undefined {
  const script = file && /\.cmd$/i.test(file) ? readText(file) : '';
  const last = [...script.matchAll(/%(?:dp0%|~dp0)\\([^"%\r\n]+)"/g)].at(-1)?.[1];
  const target = file && last && resolve(dirname(file), ...last.split('\\'));
  if (!target?.includes('node_modules') || !script.includes('%*')) return undefined;
  if (/\.exe$/i.test(target)) return [target];
  return script.includes('\\node.exe"') ? [process.execPath, target] : undefined;
}
