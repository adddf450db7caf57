/** Writes to the project's own agents.yaml. */
import { readFileSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { dump } from 'js-yaml';
import { messageOf, RouteslipError } from '../support/errors.ts';
import { makePrivateFolder, readText, writeAtomically } from '../support/files.ts';
import { fileKey, packaged } from '../support/paths.ts';
import type { Settings } from './schema.ts';

export type Chosen = Partial<Pick<Settings, 'routingMode' | 'showReasoning' | 'priorityOrder' | 'excludePlugins'>>;

/** Each setting that a new file shows: a sample value, and what it is for. */
const SAMPLES: [keyof Settings, unknown, string][] = [
  ['routingMode', 'context', 'context asks when unsure; auto takes the best guess; ask always shows the menu'],
  ['showReasoning', true, 'Say why an agent was chosen'],
  ['discover', true, 'Also load the agents, skills, commands and MCP servers of your coding CLIs'],
  ['priorityOrder', ['a-plugin', 'an-agent'], 'Who comes first among agents that fit about equally'],
  ['excludePlugins', ['a-plugin'], 'Plugins to leave out'],
  ['contextRules', [{ filePattern: '*.tsx', preferPlugins: ['a-plugin'] }], 'Who comes first for certain files'],
];

/**
 * The packaged agents under the line that gives editors completion and checking. Settings that were not chosen stay
 * comments, so that they override nothing.
 */
export function starterText(chosen: Chosen = {}): string {
  const settings = SAMPLES.flatMap(([key, sample, purpose]) => {
    const value = (chosen as Partial<Settings>)[key];
    const line = `${key}: ${dump(value ?? sample, { flowLevel: 0, lineWidth: -1 }).trim()}`;
    return [`# ${purpose}.`, value === undefined ? `# ${line}` : line, ''];
  });
  const source = readText(packaged('agents.yaml'));
  return [
    `# yaml-language-server: $schema=${pathToFileURL(packaged('agents.schema.json')).href}`,
    '',
    ...settings,
    '# An agent needs only a name and a description. One with no `run` is played by the first coding CLI on PATH.',
    source.slice(source.search(/^agents:/m)),
  ].join('\n');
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

/** No edit takes this long, so an older lock is a dead process's. */
const STALE_LOCK = 20_000;

/** Runs an edit of `file` while no other process does, so that neither overwrites the other's. */
export async function inTurn(state: string, file: string, edit: () => void): Promise<void> {
  const lock = join(state, `editing-${fileKey(file)}`);
  makePrivateFolder(state);
  for (;;) {
    try {
      writeFileSync(lock, '', { flag: 'wx' });
      break;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
      const since = statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
      if (Math.abs(Date.now() - since) > STALE_LOCK) rmSync(lock, { force: true });
      await sleep(10);
    }
  }
  try {
    edit();
  } finally {
    rmSync(lock, { force: true });
  }
}

function explained(file: string, write: () => void): void {
  try {
    write();
  } catch (cause) {
    throw new RouteslipError('config', `Cannot write ${file}: ${messageOf(cause)}`, { cause });
  }
}
