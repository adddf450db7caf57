/** Sees a run through its questions. What may be answered is the machine's to say. */
import type { Run } from '../../machines/values.ts';
import { findName } from '../registry/names.ts';
import type { Seen } from '../runs/api.ts';
import { RouteslipError } from '../support/errors.ts';
import { correctBySpeech } from './correcting.ts';
import { chosen, keyWords, menuPrompt } from './menu.ts';
import { type Offer, offersOf } from './offers.ts';
import type { CommonOptions } from './options.ts';
import { note, noteError } from './output.ts';
import { agentIn } from './picking.ts';
import { catalogIfSound, conclude, type Terminal, withTerminal } from './terminal.ts';
import { trusting } from './trust-prompt.ts';
import { noMatchLines } from './views/decision.ts';
import { nextLines } from './views/next.ts';

export interface Manner {
  /** Submits other words in place of a request that fitted nothing. */
  rephrase?(request: string): Promise<Run>;
  /** Whether a reply that answers nothing is meant for the caller, and so ends the question. */
  takesOver?(reply: string): boolean;
}

/** Asks for as long as the run waits and a person answers. Gives the run as it then stands. */
export async function attend(opened: Terminal, first: Run, manner: Manner = {}): Promise<Run> {
  let run = first;
  while (true) {
    const terminal = { ...opened, run: run.id };
    await present(terminal, run);
    const next = await nextState(terminal, run, manner);
    if (!next) break;
    run = next;
  }
  if (!(manner.takesOver && run.status === 'no-match')) note(nextLines(run, opened.options, opened.look.style));
  return run;
}

/** A whole command that starts or answers a run. */
export const dispatching = (
  options: CommonOptions,
  act: (terminal: Terminal, seen: Seen) => Promise<Run>,
): Promise<void> =>
  withTerminal(options, async (terminal, catalog) => {
    conclude(terminal, await attend(terminal, await trusting(terminal, () => act(terminal, { catalog }))));
  });

async function present({ progress, coordinator, look }: Terminal, run: Run): Promise<void> {
  progress.rested(run);
  if (run.status === 'no-match') note(noMatchLines(await catalogIfSound(coordinator, run.id), look));
}

/** The run after one answer, or undefined when none is given. */
async function nextState(terminal: Terminal, run: Run, manner: Manner): Promise<Run | undefined> {
  const { person, stopped, coordinator } = terminal;
  if (!person || run.status === 'running' || run.answers.length === 0) return undefined;
  const offers = [...offersOf(terminal, run), ...rephrasing(terminal, run, manner)];
  while (!stopped.aborted) {
    const reply = await person.ask(menuPrompt(offers), keyWords(offers));
    if (reply === undefined) break;
    if (reply === '') continue;
    try {
      const offer = chosen(offers, reply);
      const next = await (offer ? offer.take() : byNamingAnAgent(terminal, run, reply));
      if (next) return next;
      if (offer) continue;
      if (manner.takesOver?.(reply)) break;
      note('That is none of the answers. Ctrl-C leaves the run waiting.');
    } catch (error) {
      if (!(error instanceof RouteslipError)) throw error;
      noteError(error);
      // Someone else may have answered or changed the run meanwhile.
      if (error.code === 'refused') return coordinator.get(run.id);
    }
  }
  return undefined;
}

function rephrasing({ person }: Terminal, run: Run, { rephrase }: Manner): Offer[] {
  if (run.status !== 'no-match' || !rephrase) return [];
  async function take(): Promise<Run | undefined> {
    const request = await person?.ask('In other words: ');
    return request ? rephrase?.(request) : undefined;
  }
  return [{ words: ['rephrase'], label: 'rephrase', take }];
}

/** An agent's name where a choice is on offer, its number where the agents were listed, or a spoken correction. */
async function byNamingAnAgent(terminal: Terminal, run: Run, reply: string): Promise<Run | undefined> {
  const { coordinator } = terminal;
  const { names } = await coordinator.catalog(run.id);
  const { id, revision } = run;
  const agent = run.status === 'no-match' && /^\d+$/.test(reply) ? agentIn(names, reply) : findName(names, reply);
  if (!agent || !run.answers.includes('choose')) return correctBySpeech(terminal, reply, { run: id, revision });
  return trusting(terminal, () => coordinator.choose(id, agent, { revision }));
}
