/**
 * Claude Code loads a plugin that it finds in the user's skills folder, so none of its settings need to change. The
 * plugin's few files are copied there, and its `dist` is a link to this install, which keeps one index for both.
 */
import { cpSync, existsSync, lstatSync, mkdirSync, readdirSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { RouteslipError } from '../../support/errors.ts';
import { readText } from '../../support/files.ts';
import { packaged } from '../../support/paths.ts';
import type { Change } from './settings-file.ts';

const MANIFEST = join('.claude-plugin', 'plugin.json');

const entryAt = (path: string) => lstatSync(path, { throwIfNoEntry: false });

function pluginFiles(): string[] {
  const names = readdirSync(packaged('plugin'), { recursive: true, encoding: 'utf8' });
  return [MANIFEST, ...names.map((name) => join('plugin', name)).filter((name) => entryAt(packaged(name))?.isFile())];
}

function isCurrent(folder: string): boolean {
  const isSame = (name: string) =>
    existsSync(join(folder, name)) && readText(join(folder, name)) === readText(packaged(name));
  return resolve(readlinkSync(join(folder, 'dist'))) === packaged('dist') && pluginFiles().every(isSame);
}

function uninstall(folder: string): void {
  for (const name of ['.claude-plugin', 'plugin', 'dist']) rmSync(join(folder, name), { recursive: true, force: true });
}

function install(folder: string): void {
  const files = pluginFiles();
  mkdirSync(folder, { recursive: true });
  uninstall(folder);
  symlinkSync(packaged('dist'), join(folder, 'dist'), 'junction');
  for (const name of files) cpSync(packaged(name), join(folder, name));
}

export function pluginChanges(claudeFolder: string, undo: boolean): Change[] {
  const path = join(claudeFolder, 'skills', 'routeslip');
  const isOurs = entryAt(path)?.isDirectory() && entryAt(join(path, 'dist'))?.isSymbolicLink();
  if (undo) return isOurs ? [{ path, apply: () => removePlugin(path) }] : [];
  if (entryAt(path) && !isOurs) {
    throw new RouteslipError(
      'refused',
      `${path} was not made by routeslip setup, and is left as it is. Move it away first.`,
    );
  }
  return isOurs && isCurrent(path) ? [] : [{ path, apply: () => install(path) }];
}

/** Whatever the user has put beside the plugin stays. */
function removePlugin(folder: string): void {
  uninstall(folder);
  if (readdirSync(folder).length === 0) rmSync(folder, { recursive: true });
}
