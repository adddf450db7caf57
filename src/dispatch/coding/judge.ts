/** Decides single tool calls, for the agents that leave that to us: Pi and those reached over ACP. */
import { lstatSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

/** An operator, a harmless redirect, or a word in which nothing is expanded but file name patterns. */
const token =
  / *(?:(&&|\|\||[;|])|2>(?:&1|\/dev\/null)(?![^ ;|])|((?:[\p{L}\d_./@:=+,%^~*-]|'[^']*'|"[^"$`\\!]*")+)|$)/uy;
const longestCommand = 64 * 1024;

/** The words of each simple command in a line, or nothing if the line uses more of the shell than that. */
function commandsIn(line: string): string[][] | undefined {
  if (line.length > longestCommand) return undefined;
  const commands: string[][] = [[]];
  for (token.lastIndex = 0; token.lastIndex < line.length; ) {
    const match = token.exec(line);
    if (!match) return undefined;
    if (match[1]) commands.push([]);
    if (match[2]) commands.at(-1)?.push(match[2].replace(/'([^']*)'|"([^"]*)"/g, '$1$2'));
  }
  return commands;
}

/** `head -20` and the like, with no file to read. */
const isFilter = ([program = '', ...rest]: string[]) =>
  ['head', 'tail', 'wc'].includes(program) && rest.every((word) => /^(-[nlc]?\d*|\d+)$/.test(word));

/** With this option, git's commands for looking write a file. */
export const writingGitOption = '--output';

/** Whether every command in the line starts with the words of one that is `granted`. */
export function allowsCommand(granted: readonly string[], line: string): boolean {
  const isGranted = (words: string[]) =>
    granted.some((command) => command.split(' ').every((word, index) => word === words[index])) &&
    !(words[0] === 'git' && words.some((word) => word.startsWith(writingGitOption)));
  return commandsIn(line.trim())?.every((words, index) => isGranted(words) || (index > 0 && isFilter(words))) ?? false;
}

/** Where a path really leads, whether or not its last parts exist yet. Throws for a link to nowhere. */
function realPath(path: string): string {
  if (lstatSync(path, { throwIfNoEntry: false })) return realpathSync.native(path);
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
}

/** The names that lead from `folder` down to `path`, or nothing if it lies elsewhere. */
function namesWithin(folder: string, path: string): string[] | undefined {
  try {
    const way = relative(realPath(folder), realPath(path));
    return isAbsolute(way) || way.split(sep)[0] === '..' ? undefined : way.split(sep);
  } catch {
    return undefined;
  }
}

export const isWithin = (folder: string, path: string): boolean => namesWithin(folder, path) !== undefined;

/** Edits stay in the step's directory and out of .git, whose hooks and settings run programs. */
export function allowsEdit(cwd: string, path: string): boolean {
  // Agents expand these beginnings, each in its own way, and `..` after a link does not lead where it seems to.
  if (/^(~|@|file:)/.test(path) || path.split(/[\\/]/).includes('..')) return false;
  return namesWithin(cwd, resolve(cwd, path))?.every((name) => name.toLowerCase() !== '.git') ?? false;
}
