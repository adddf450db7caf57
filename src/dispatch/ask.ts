import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Handoff } from '../../machines/work.ts';
import type { RunnerSpec } from '../registry/runner-schema.ts';
import type { Agent } from '../registry/schema.ts';
import { Attempt } from './attempt.ts';
import { tooDeep } from './depth.ts';
import { missingFor, rungOf } from './ladder.ts';
import type { Site } from './process/find-program.ts';
import { type Call, StepFailure, unavailable } from './runner.ts';
import { secretsOf } from './secrets.ts';

/**
 * Puts one question to a model endpoint, a command, or a coding CLI with no tools. The prompt is sent as it is, with no
 * packet. Rejects with a StepFailure. The default timeout is a minute.
 */
export async function ask(spec: RunnerSpec, prompt: string, site: Site & { signal?: AbortSignal }): Promise<string> {
  const rung = rungOf(spec, site);
  const put = rung.kind.ask;
  if (!put) throw unavailable(`The ${rung.source} runner cannot be asked. Use a model, a command or a coding CLI.`);
  const obstacle = tooDeep(site.env) ?? missingFor(rung, site);
  if (obstacle) throw unavailable(obstacle);

  const folder = mkdtempSync(join(tmpdir(), 'routeslip-'));
  const signal = site.signal ?? new AbortController().signal;
  const call: Call = { ...standIns(spec, prompt, site.cwd), env: site.env, folder, signal, onOutput() {} };
  const attempt = new Attempt(call, rung.source, spec.timeout ?? 60);
  try {
    const { output } = await attempt.watch(() => put(rung.settings, prompt, attempt));
    return secretsOf(call).hide(output);
  } catch (error) {
    const { kind, message } = StepFailure.from(error);
    throw new StepFailure(kind, secretsOf(call).hide(message));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** A question belongs to no agent and no run, so runners get an agent that is granted nothing and an empty step. */
function standIns(spec: RunnerSpec, task: string, cwd: string): { agent: Agent; handoff: Handoff } {
  const name = 'arbiter';
  const routing = { triggers: [], useWhen: [], avoidWhen: [], examples: [], counterExamples: [], capabilities: [] };
  const grants = { run: [spec], allow: [], idempotent: true, confirm: false, retries: 0 };
  const step = { run: name, step: 1, total: 1, agent: name, intent: '', reason: '' };
  const description = 'Answers one question.';
  return {
    agent: { name, description, kind: 'agent', origin: 'configured', permissions: 'read', ...routing, ...grants },
    handoff: { ...step, request: task, task, cwd, files: [], urls: [], constraints: [], outputs: [], skipped: [] },
  };
}
