/** Claude Code's permission rules for one job. */
import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { hostFolder } from '../../../registry/discovery/places.ts';
import { readText } from '../../../support/files.ts';
import type { Call } from '../../runner.ts';
import { mcpName } from '../grants.ts';
import type { Job } from '../job.ts';
import { listAt, parsedObject } from '../json.ts';
import { writingGitOption } from '../judge.ts';

export const webTools = ['WebSearch', 'WebFetch'];

/** An absolute path as a rule writes it: `//home/a` or `//c/Users/a`, with nothing left to act as a pattern. */
function rulePath(path: string): string {
  const posix = process.platform === 'win32' ? `/${path.replace(':', '').replaceAll('\\', '/')}` : path;
  return `/${posix.replace(/[*?[\]\\]/g, '\\$&')}`;
}

export function allowRules({ grants, readable }: Job): string[] {
  return [
    ...grants.commands.map((command) => `Bash(${command}:*)`),
    ...grants.mcp.map(mcpName),
    ...(grants.web ? webTools : []),
    ...readable.files.map((file) => `Read(${rulePath(file)})`),
  ];
}

/**
 * Settings under which only our rules allow anything. Otherwise the user's and the project's `allow` rules, and a
 * skill's `allowed-tools`, would add to what was approved.
 */
export function managedSettings(job: Job) {
  const deny = [
    ...ownRefusals(job.call),
    `Bash(git *${writingGitOption}*)`,
    ...job.readable.folders.map((folder) => `Edit(${rulePath(folder)}/**)`),
    // A subagent in acceptEdits mode could otherwise write through the shell.
    ...(job.grants.edit ? [] : ['Edit(//**)']),
  ];
  const permissions = { allow: allowRules(job), deny, disableBypassPermissionsMode: 'disable' };
  return { allowManagedPermissionRulesOnly: true, permissions };
}

/** Those settings also switch off the user's `deny` and `ask` rules, which must hold, so they are carried over. */
function ownRefusals({ env, handoff }: Call): string[] {
  const configuration = hostFolder('claude', env);
  const rules = refusalsIn(join(configuration, 'settings.json'), configuration);
  for (let folder = handoff.cwd; ; folder = dirname(folder)) {
    rules.push(...refusalsIn(join(folder, '.claude/settings.json'), folder));
    for (const checkout of [folder, ...mainCheckoutOf(folder)]) {
      rules.push(...refusalsIn(join(checkout, '.claude/settings.local.json'), folder));
    }
    if (dirname(folder) === folder) return [...new Set(rules)];
  }
}

/** A git worktree has no local settings of its own, and follows those of the checkout that it was made from. */
function mainCheckoutOf(folder: string): string[] {
  const link = join(folder, '.git');
  if (!statSync(link, { throwIfNoEntry: false })?.isFile()) return [];
  return [resolve(folder, readText(link).replace('gitdir:', '').trim(), '../../..')];
}

/** In a rule about files, a path with one leading slash starts from `root`. */
function refusalsIn(file: string, root: string): string[] {
  const settings = existsSync(file) ? parsedObject(readText(file)) : undefined;
  return ['deny', 'ask']
    .flatMap((list) => listAt(settings, 'permissions', list))
    .filter((rule) => typeof rule === 'string')
    .map((rule) => rule.replace(/^(Read|Edit|Write)\(\/(?!\/)/, (_, tool) => `${tool}(${rulePath(root)}/`));
}
