/** `routeslip` alone: a conversation in which each line is an answer, a correction, a follow-up or a new task. */
import type { Run } from '../../machines/values.ts';
import { isFollowUp, readCorrection } from '../routing/utterance.ts';
import { RouteslipError } from '../support/errors.ts';
import { oneLine, plural } from '../support/text.ts';
import { attend } from './attend.ts';
import { correctBySpeech } from './correcting.ts';
import { exitCodeOf, exitCodes } from './exit.ts';
import { endsWord } from './keys.ts';
import { Lines } from './lines.ts';
import { offerModelInPassing, pullModel } from './model-offer.ts';
import { isAnswer } from './offers.ts';
import { type CommonOptions, placeOf } from './options.ts';
import { note, noteError } from './output.ts';
import { type Terminal, withTerminal } from './terminal.ts';
import { askForTrust, trusting } from './trust-prompt.ts';
import { correctionLines, undoneLine } from './views/corrections.ts';
import { agentLines } from './views/decision.ts';

const help = `Say what should be done. To answer a question, type its letter or words such as "skip it", then Enter.
  no, this should go to X   re-routes, even while a step runs, and is remembered
  shorter, please           goes to the last agent, with its last output
  agents                    lists the agents
  corrections               lists what was remembered; "undo correction" forgets the latest
  model pull                downloads the model that routes by meaning
  Ctrl-C                    cancels the running step, or leaves a question open
  exit, or Ctrl-D           ends the session`;

export async function converse(options: CommonOptions): Promise<void> {
  if (options.json) throw new RouteslipError('usage', '--json needs a command, such as `routeslip run`.');
  await withTerminal(options, async (terminal) => {
    const { person, coordinator, look } = terminal;
    const { names, settings } = await coordinator.catalog();
    if (person) {
      note(
        `${look.style.bold('routeslip')} ${look.style.dim(`· ${plural(names.length, 'agent')} · "help" for help, Ctrl-D to leave`)}`,
      );
      if (!options.trust && !options.temporal) await askForTrust(placeOf(options), person);
      if (settings.semantic) offerModelInPassing(placeOf(options));
    }
    const lines = new Lines(person !== undefined, terminal.stopped);
    try {
      await new Session(terminal, lines).converse();
    } finally {
      lines.close();
    }
  });
}

class Session {
  readonly #terminal: Terminal;
  readonly #lines: Lines;
  /** Lines that are to be taken as if typed at the main prompt. */
  readonly #queue: string[] = [];
  /** The run whose step started last. */
  #running?: string;
  #last?: Run;

  constructor(terminal: Terminal, lines: Lines) {
    this.#terminal = { ...terminal, person: lines, scripted: !lines.isTerminal };
    this.#lines = lines;
    terminal.progress.area.typed = () => lines.typed;
    terminal.coordinator.on((event) => {
      if (event.type === 'step.started') this.#running = event.run;
    });
    lines.onInterrupt = () => {
      this.#queue.length = 0;
      terminal.coordinator.interrupt();
    };
    lines.onUnasked = (line) => {
      terminal.progress.area.lineTyped();
      this.#interject(line).catch(noteError);
    };
  }

  async converse(): Promise<void> {
    const { stopped } = this.#terminal;
    const { isTerminal } = this.#lines;
    let heard = false;
    while (!stopped.aborted) {
      const line = await this.#nextLine();
      if (line === undefined || /^\/?(?:exit|quit)$/i.test(line)) break;
      if (endsWord(line) || line === '') continue;
      heard = true;
      await this.#take(line).catch((error) => {
        this.#terminal.progress.stop();
        noteError(error);
        if (!isTerminal) process.exitCode = exitCodes.usage;
      });
      if (isTerminal) note();
    }
    if (!heard && !isTerminal)
      throw new RouteslipError('usage', 'There is no terminal and no command. Add --help to list them.');
    if (this.#last && (stopped.aborted || !isTerminal)) process.exitCode ??= exitCodeOf(this.#last.status);
  }

  async #nextLine(): Promise<string | undefined> {
    const prompt = `${this.#terminal.look.style.cyan('routeslip ›')} `;
    const queued = this.#queue.shift();
    if (queued === undefined) return this.#lines.ask(prompt);
    if (this.#lines.isTerminal) note(prompt + oneLine(queued));
    return queued;
  }

  async #take(line: string): Promise<void> {
    const terminal = this.#terminal;
    const { coordinator, options, look } = terminal;
    if (/^\/?(?:help|\?)$/i.test(line)) return note(help);
    if (/^\/?model pull$/i.test(line)) return pullModel(placeOf(options));
    const { session } = options;
    if (/^\/?corrections$/i.test(line)) return note(correctionLines(coordinator.corrections(session), look.style));
    if (/^\/?undo (?:the |that |last )*correction$/i.test(line))
      return note(undoneLine(coordinator.forget({ session })));
    const catalog = await coordinator.catalog();
    if (/^\/?agents$/i.test(line)) return note(agentLines(catalog, look));
    const followUp = isFollowUp(line, catalog) && this.#last?.steps.some((step) => step.status === 'done');
    if (!followUp && isAnswer(line))
      return note('There is no open question. `routeslip resume RUN` asks an earlier one again.');
    if (!followUp && this.#last && (await this.#isSmallTalk(line)))
      return note('That is no task, so nothing was sent.');

    this.#running = undefined;
    const submit = (request: string, followUp?: boolean) =>
      trusting(terminal, () => coordinator.submit(request, { session, followUp }));
    const run = (await correctBySpeech(terminal, line)) ?? (await submit(line, followUp));
    this.#last = await attend(terminal, run, {
      rephrase: submit,
      // A misplaced "yes" or "7" keeps the question open. Anything else is the next thing to do.
      takesOver: (reply) => !isAnswer(reply) && this.#queue.unshift(reply) > 0,
    });
  }

  /** A run made of "thanks" would become the last turn, which is what follow-ups and corrections are about. */
  async #isSmallTalk(line: string): Promise<boolean> {
    const { coordinator, options } = this.#terminal;
    const { outcome, complexity } = await coordinator.route(line, { session: options.session, arbiter: false });
    return outcome === 'no-match' && complexity === 'conversational';
  }

  /** A line typed while a step runs. A correction acts at once, a task waits its turn, and an answer has no question. */
  async #interject(line: string): Promise<void> {
    const { coordinator, progress } = this.#terminal;
    if (line === '') return;
    if (isAnswer(line)) return progress.say(`Ignored "${oneLine(line)}": no question was open.`);
    const run = this.#running;
    if (run && readCorrection(line, await coordinator.catalog())) {
      await correctBySpeech(this.#terminal, line, { run, wait: false });
    } else {
      this.#queue.push(line);
      progress.say(`Next: ${oneLine(line)}`);
    }
  }
}
