import { basename } from 'node:path';
import type { Options } from '../../../registry/runner-schema.ts';
import type { Call, Reply } from '../../runner.ts';
import { type Job, questionJob, stepJob, wholePrompt } from '../job.ts';
import { escapeMentions, escapeSkills, plainText } from '../plain-text.ts';
import { openCodeEnv, runOpenCode } from './opencode.ts';
import { runSession } from './session.ts';

/** `selfContained` makes the job with earlier outputs inline, for an agent that may not be able to read their files. */
function perform(command: string[], job: Job, selfContained: () => Job): Promise<Reply> {
  if (command.some((word) => /^opencode(-ai(@.*)?|\.exe)?$/.test(basename(word)))) return runOpenCode(command, job);
  return runSession(
    {
      title: basename(command[0] ?? ''),
      command,
      // A script may stand in for OpenCode, or an adapter for Claude Code or Codex.
      env: { ...openCodeEnv(job), COPILOT_ALLOW_ALL: undefined },
      prompt: (readsFolders) =>
        plainText(wholePrompt(readsFolders ? job : selfContained()), escapeMentions, escapeSkills),
    },
    job,
  );
}

/** Does a step with any Agent Client Protocol agent. */
export const runAcp = async ({ command }: Options['acp'], call: Call): Promise<Reply> =>
  perform(command, stepJob('acp', {}, call), () => stepJob('acp', {}, call, 'remote'));

/** Puts a question to such an agent, and refuses every tool that it asks for. */
export async function askAcp({ command }: Options['acp'], question: string, call: Call): Promise<Reply> {
  const job = questionJob({}, question, call);
  return perform(command, job, () => job);
}
