import type { Run, Step } from '../../machines/values.ts';
import type { Correction } from '../../machines/work.ts';
import type { Listener } from '../runs/events.ts';
import { duration, oneLine, safe } from '../support/text.ts';
import { LiveArea } from './live.ts';
import type { CommonOptions } from './options.ts';
import { note, stderr, stdout } from './output.ts';
import { Relay } from './relay.ts';
import { printOutput } from './results.ts';
import { agentName, because, type Look } from './views/decision.ts';
import { endingLines, failureLines, outcomeOf, planLines, proposalLines } from './views/run.ts';

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const TAIL = { characters: 4096, lines: 6 };

interface Active {
  label: string;
  since: number;
  tail: string;
}

/** Tells on stderr what a run is doing, and says each thing once. */
export class Progress {
  readonly area = new LiveArea(() => (this.#live ? this.#liveLines() : []));
  readonly #live = Boolean(stderr().isTTY) && process.env.TERM !== 'dumb';
  readonly #active = new Map<number, Active>();
  readonly #told = new Set<string>();
  readonly #look: Look;
  readonly #options: CommonOptions;
  readonly #relay = new Relay();

  constructor(look: Look, options: CommonOptions) {
    this.#look = look;
    this.#options = options;
  }

  readonly listener: Listener = (event, view) => {
    if (event.type === 'step.output') this.#output(event.step, event.text);
    else if (event.type === 'learned') this.learned(event.correction);
    else if (event.type === 'step.started') this.#between(() => this.#started(view(), event.step));
    else if (event.type === 'step.finished' || event.type === 'step.interrupted') {
      this.#between(() => this.#finished(view(), event.step));
    }
  };

  /** Whether this process is running a step. */
  get busy(): boolean {
    return this.#active.size > 0;
  }

  say(lines: string | string[]): void {
    this.#between(() => note(lines));
  }

  /** Says it once, though both an event and the call's result may bring it. */
  learned({ id, request, agent, from }: Correction): void {
    if (!this.#isNew(`correction ${id} ${agent} ${request}`)) return;
    const instead = from && from !== agent ? `, not ${oneLine(from)}` : '';
    this.say(
      `Noted: in this session, requests like "${oneLine(request, 60)}" go to ${agentName(agent, this.#look)}${instead}.`,
    );
  }

  /** Shows what a run came to rest on: its question, its failure, or its results and summary. */
  rested(run: Run): void {
    this.stop();
    if (run.status === 'awaiting-choice' || run.status === 'awaiting-approval') {
      this.#told.add(planKey(run));
      note(proposalLines(run, this.#look));
    }
    for (const [at, step] of run.steps.entries()) {
      if (run.status === 'awaiting-recovery') this.#failure(run, step, at + 1);
      if (run.summary) this.#result(run, step, at + 1);
    }
    if (run.summary && run.status !== 'no-match') note(endingLines(run, this.#look.style));
  }

  stop(): void {
    this.#between(() => this.#active.clear());
  }

  #started(run: Run, number: number): void {
    const step = run.steps[number - 1];
    if (!step) return;
    const look = this.#look;
    const chain = run.steps.length > 1;
    if (chain && number === 1 && this.#isNew(planKey(run))) note([...planLines(run, look), '']);
    const label = `${chain ? `${number}/${run.steps.length} ` : ''}${agentName(step.agent, look)}`;
    const planShown = this.#told.has(planKey(run));
    const detail = planShown
      ? [oneLine(step.task, 100)]
      : [chain ? oneLine(step.task, 100) : '', because(step.reason, look)];
    note([`→ ${label}`, ...detail].filter(Boolean).join('  '));
    this.#active.set(number, { label, since: Date.now(), tail: '' });
    this.#relay.open(number);
  }

  #finished(run: Run, number: number): void {
    const { style } = this.#look;
    const step = run.steps[number - 1];
    const label = this.#active.get(number)?.label;
    this.#active.delete(number);
    this.#relay.close(number, step?.status === 'done');
    if (!step) return;
    if (step.status === 'pending')
      note(style.yellow(`↻ Step ${number} was cut short. It is now for ${oneLine(step.agent)} to do.`));
    else if (step.status === 'done') note(`${style.green('✓')} ${label}  ${outcomeOf(step, style)}`);
    // Without a live area, what the step printed has been relayed already.
    else this.#failure(run, this.#live ? step : { ...step, output: undefined }, number);
    // Someone who watches wants each result at once. A file gets them together, from the command that ends the run.
    if (stdout().isTTY) this.#result(run, step, number);
  }

  #failure(run: Run, step: Step, number: number): void {
    if (!step.error || !this.#isNew(`failure ${run.id} ${number} ${step.attempts} ${step.endedAt}`)) return;
    note(failureLines(step, number, run.steps.length, this.#look.style));
  }

  #result(run: Run, step: Step, number: number): void {
    if (!this.#options.json && step.status === 'done' && this.#isNew(`result ${run.id} ${number}`))
      printOutput(run, step);
  }

  #output(number: number, text: string): void {
    const active = this.#active.get(number);
    if (!active) return;
    if (this.#live) active.tail = (active.tail + text).slice(-TAIL.characters);
    else this.#relay.add(number, text);
  }

  #liveLines(): string[] {
    const { cyan, dim } = this.#look.style;
    const now = Date.now();
    const frame = cyan(SPINNER.charAt(Math.floor(now / 100) % SPINNER.length));
    const height = Math.floor(TAIL.lines / this.#active.size);
    return [...this.#active.values()].flatMap(({ label, since, tail }) => {
      // A carriage return starts a progress bar's line again.
      const lines = tail
        .split('\n')
        .map((line) => safe(line.trimEnd().split('\r').at(-1) ?? ''))
        .filter(Boolean);
      const shown = lines
        .slice(Math.max(0, lines.length - height))
        .map((line) => dim(`  │ ${line.slice(0, (stderr().columns || 80) - 5)}`));
      return [`${frame} ${label}  ${dim(duration(now - since))}`, ...shown];
    });
  }

  #between(write: () => void): void {
    this.area.erase();
    this.#relay.endLine();
    write();
    this.area.draw();
  }

  #isNew(key: string): boolean {
    return !this.#told.has(key) && Boolean(this.#told.add(key));
  }
}

const planKey = (run: Run): string => `plan ${run.id} ${run.revision}`;
