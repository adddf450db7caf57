import { limits } from '../../support/limits.ts';
import { headOf } from '../excerpt.ts';
import { overLimit, type Reply, StepFailure, unavailable } from '../runner.ts';
import type { Job } from './job.ts';
import { allowsEdit } from './judge.ts';
import { describe, isWithheld, type Need, needOf, remedyFor } from './needs.ts';

export interface Usage {
  input?: number;
  output?: number;
  /** Dollars. */
  cost?: number;
}

/** What a CLI's events have shown so far, and the one place where they become a status. */
export class Transcript {
  /** The model's last message: what it said after its last tool call. */
  answer = '';
  /** Whether the CLI said that its turn was over. Without that, the answer may be only a beginning. */
  finished = false;
  /** A failure that the CLI reported. A later event may take it back, as after a retry. */
  failure: { kind: string; message: string } | undefined;
  readonly job: Job;
  readonly #title: string;
  readonly #usage: Usage = {};
  readonly #calls = new Map<string, Need>();
  readonly #refusals = new Map<string, { what: string; remedy: string }>();
  #inMessage = false;

  constructor(title: string, job: Job) {
    this.#title = title;
    this.job = job;
  }

  say(text = ''): void {
    if (!text) return;
    this.answer = this.#inMessage ? this.answer + text : text;
    if (this.answer.length > limits.outputBytes) throw overLimit(this.#title);
    this.#inMessage = true;
    this.job.call.onOutput(text);
  }

  /** What is said next replaces the answer. */
  endMessage(): void {
    if (this.#inMessage && !this.answer.endsWith('\n')) this.job.call.onOutput('\n');
    this.#inMessage = false;
  }

  toolCalled(id = '', need: Need): void {
    this.endMessage();
    this.answer = '';
    this.#calls.set(id, need);
    this.job.call.onOutput(`> ${describe(need, this.job.call)}\n`);
  }

  /** A CLI reports some refusals as mere errors, so a failed call that was never granted counts as `refused` too. */
  toolFailed(id = '', refused = false, need = this.#calls.get(id) ?? needOf()): void {
    const { grants, call } = this.job;
    const strays = need.kind === 'edit' && need.subject && !allowsEdit(call.handoff.cwd, need.subject);
    if (refused || strays || isWithheld(need, grants)) this.refuse(id, need);
  }

  refuse(id: string, need: Need, remedy = remedyFor(need, this.job)): void {
    this.#refusals.set(id, { what: describe(need, this.job.call), remedy });
  }

  fail(message = 'It gave no reason.', kind = 'error'): void {
    this.failure = { kind, message: headOf(message, this.job.call) };
  }

  cutShort(): void {
    this.fail("The answer was cut short by the model's limit on output.", 'limit');
  }

  spend(usage: Usage): void {
    for (const key of ['input', 'output', 'cost'] as const) {
      if (usage[key] !== undefined) this.#usage[key] = (this.#usage[key] ?? 0) + usage[key];
    }
  }

  /** For a CLI that would go on without the agent, skill or command that it was told to run. */
  lacks(kind: string, name: string): StepFailure {
    return unavailable(`${this.#title} has no ${kind} named ${name} that it can run here`);
  }

  /** The reply, or else throws why there is none. `crash` tells how the program ended, if it ended badly. */
  verdict(crash?: string): Reply {
    const { input, output, cost } = this.#usage;
    const tokens = input === undefined && output === undefined ? undefined : { input, output };
    const metadata = { ...(tokens && { tokens }), ...(this.job.notice && { notice: this.job.notice }) };
    const reply = { output: this.answer, cost, metadata };
    const problem = this.#problem(crash);
    if (problem) throw new StepFailure(problem.kind, problem.message, reply);
    return reply;
  }

  #problem(crash?: string): Transcript['failure'] {
    const title = this.#title;
    if (this.failure) return { kind: this.failure.kind, message: `${title} failed: ${this.failure.message}` };
    if (crash) return { kind: 'exit', message: crash };
    if (this.#refusals.size > 0) {
      const refusals = [...this.#refusals.values()];
      const few = (texts: string[]) => [...new Set(texts)].slice(0, 3);
      const what = few(refusals.map(({ what }) => what)).join(', ');
      const remedies = few(refusals.map(({ remedy }) => remedy)).join(' ');
      return { kind: 'blocked', message: `${title} was refused ${what}. ${remedies}` };
    }
    if (!this.finished) return { kind: 'empty', message: `${title} stopped without reporting a result.` };
    return /\S/.test(this.answer) ? undefined : { kind: 'empty', message: `${title} finished without any answer.` };
  }
}
