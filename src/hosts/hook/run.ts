/** `routeslip hook`. It must never get in the prompt's way, so every failure ends in silence and exit code 0. */
import { realpathSync, statSync, writeSync } from 'node:fs';
import { depthOf } from '../../dispatch/depth.ts';
import { stampOf } from '../../registry/fingerprint.ts';
import { locate } from '../../registry/place.ts';
import type { Agent } from '../../registry/schema.ts';
import { indexPath, peekCatalog } from '../../routing/catalog.ts';
import { correctionsOf } from '../../runs/current-session.ts';
import { messageOf } from '../../support/errors.ts';
import { type Flags, flagsOf } from './flags.ts';
import { promptEvents, startEvent } from './hosts.ts';
import { isTask } from './prompts.ts';
import { startRebuild } from './rebuild.ts';
import { readEvent, writeAnswer } from './stdio.ts';
import { suggest } from './suggest.ts';
import { hintOf } from './wording.ts';

/** Milliseconds that a session's start waits for the rebuild, so that its first prompt has an index. */
const START_WAIT = 3000;

/** Never rejects. True when a hint was given. */
export async function runHook(args: readonly string[]): Promise<boolean> {
  try {
    return await answer(flagsOf(args));
  } catch (error) {
    try {
      writeSync(2, `routeslip hook: ${messageOf(error)}\n`);
    } catch {
      // Nobody is listening.
    }
  }
  return false;
}

async function answer({ host, agents, session }: Flags): Promise<boolean> {
  const event = (readEvent() ?? {}) as { hook_event_name?: unknown; prompt?: unknown; cwd?: unknown };
  const { hook_event_name: name = promptEvents[host], prompt, cwd } = event;
  const isPrompt = name === promptEvents[host] && typeof prompt === 'string' && isTask(prompt);
  if (depthOf(process.env) > 0 || !(isPrompt || name === startEvent)) return false;

  // Other commands know a project by its real path, which is what the system gives as the working directory.
  const place = locate({ cwd: realpathSync.native(typeof cwd === 'string' && cwd ? cwd : '.'), agentsFile: agents });
  const index = indexPath(place);
  const seen = stampOf(index);
  const catalog = peekCatalog(place);
  const isFresh = catalog?.isStale() === false;
  try {
    if (!isPrompt || !catalog) return false;
    const isCurrent = isFresh ? () => true : unchangedSince(index);
    const suggestion = await suggest(catalog, prompt, { host, corrections: correctionsOf(place, session), isCurrent });
    if (!suggestion) return false;
    writeAnswer({ hookSpecificOutput: { hookEventName: name, additionalContext: hintOf(suggestion, host) } });
    return true;
  } finally {
    if (!isFresh) await startRebuild(place, seen, isPrompt ? 0 : START_WAIT);
  }
}

/** A stale index still serves, but not for an entry that has since been removed or edited, perhaps to hide it. */
function unchangedSince(index: string): (agent: Agent) => boolean {
  const built = statSync(index).mtimeMs;
  return ({ file, kind }) => {
    // A server's file holds all of a host's settings, and changes all the time.
    if (!file || kind === 'mcp') return true;
    return (statSync(file, { throwIfNoEntry: false })?.ctimeMs ?? Number.POSITIVE_INFINITY) <= built;
  };
}
