/** Does a step on this machine, and clears up after one whose process died, for whichever engine asks. */
import type { Handoff, StepResult } from '../../machines/work.ts';
import { dispatch } from '../dispatch/dispatch.ts';
import type { Agent } from '../registry/schema.ts';
import { messageOf } from '../support/errors.ts';
import type { Env } from '../support/paths.ts';
import { withinHeap } from './rescue.ts';
import { enterWorktree, leaveWorktree, type Site } from './worktree.ts';

type Io = Parameters<typeof dispatch>[2];

const unavailable = (message: string): StepResult => ({ attempts: 0, error: { kind: 'unavailable', message } });

/** Never rejects. */
export async function perform(agent: Agent | undefined, handoff: Handoff, io: Io): Promise<StepResult> {
  if (!agent) return unavailable(`There is no agent named "${handoff.agent}" now. Restore it, or correct the step.`);
  if (!handoff.worktree) return withinHeap(handoff, await dispatch(agent, handoff, io));
  const result = await enterWorktree(handoff, io.env).then(
    (inside) => dispatch(agent, inside, io),
    (error) => unavailable(`Cannot make a git worktree for the step: ${messageOf(error)}`),
  );
  const left = await workLeftBy(handoff, io.env);
  return left ? { ...result, metadata: { ...result.metadata, ...left } } : result;
}

/** The metadata that says where a step's edits are, if it had a worktree and left any. */
export async function workLeftBy(site: Site, env: Env): Promise<StepResult['metadata']> {
  const worktree = site.worktree && (await leaveWorktree(site, env));
  return worktree ? { worktree } : undefined;
}
