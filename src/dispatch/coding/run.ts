import type { CodingSpec } from '../../registry/runner-schema.ts';
import type { Host } from '../../registry/schema.ts';
import { type Call, type Reply, unavailable } from '../runner.ts';
import { claude } from './clis/claude.ts';
import { codex } from './clis/codex.ts';
import { copilot } from './clis/copilot.ts';
import { gemini } from './clis/gemini.ts';
import { pi } from './clis/pi.ts';
import { runHeadless } from './headless.ts';
import { missingCli } from './hosts.ts';
import { type Job, questionJob, stepJob } from './job.ts';

export const headlessClis = { claude, codex, pi, gemini, copilot };

async function perform(host: Host, job: Job): Promise<Reply> {
  const missing = missingCli(host, job.spec, { env: job.call.env, cwd: job.call.handoff.cwd });
  if (missing) throw unavailable(missing);
  if (host !== 'opencode') return runHeadless(host, headlessClis[host], job);
  const { runOpenCode } = await import('./acp/opencode.ts');
  return runOpenCode([job.spec.bin ?? host, 'acp'], job);
}

/** Does a step with a coding CLI. */
export const runCoding = async (host: Host, spec: CodingSpec, call: Call): Promise<Reply> =>
  perform(host, stepJob(host, spec, call));

/** Puts a question to a coding CLI's model, with no tools. */
export const askCoding = async (host: Host, spec: CodingSpec, question: string, call: Call): Promise<Reply> =>
  perform(host, questionJob(spec, question, call));
