/** The keys and words for what the machine says that a run can take. Each answer carries the revision that was shown. */
import type { AnswerName, AnswerOptions, Mode, Run } from '../../machines/values.ts';
import { correct } from './correcting.ts';
import { type Choice, chosen } from './menu.ts';
import { pickAgent } from './picking.ts';
import { editPlan } from './plan-editor.ts';
import type { Terminal } from './terminal.ts';
import { trusting } from './trust-prompt.ts';
import { modeLabels, usualMode } from './views/next.ts';
import { doubtOf } from './views/run.ts';

export interface Offer extends Choice {
  /** Undefined when the person backs out. */
  take(): Promise<Run | undefined>;
}

const yesWords = [
  'yes',
  'yeah',
  'yep',
  'ok',
  'okay',
  'sure',
  'approve',
  'go',
  'go ahead',
  'yes go ahead',
  'do it',
  'run it',
  'proceed',
  'looks good',
  'lgtm',
];
const stopWords = ['cancel', 'stop', 'never mind', 'forget it'];
const plainWords = {
  retry: ['retry', 'again', 'try again'],
  skip: ['skip'],
  reject: ['no', 'nope', 'reject', 'none', 'neither', 'abort', ...stopWords],
  abort: ['abort', 'give up', ...stopWords],
};
const ordinals = ['first', 'second', 'third'];

const modeWords: Record<Mode, string[]> = {
  sequential: ['in order', 'sequential'],
  parallel: ['parallel', 'side by side', 'in parallel'],
  primary: ['only', 'primary', 'primary alone'],
};

/** Whether a line makes sense only as the answer to a question, and so must never be routed as a task. */
export const isAnswer = (line: string): boolean =>
  /^\d+$/.test(line) ||
  chosen(
    [yesWords, ...Object.values(plainWords)].map((words) => ({ words })),
    line,
  ) !== undefined;

export function offersOf(terminal: Terminal, run: Run): Offer[] {
  const shown = { revision: run.revision, givenAt: Date.now() };
  const send = (answer: AnswerName, options?: AnswerOptions) =>
    trusting(terminal, () => terminal.coordinator.answer(run.id, answer, { ...options, ...shown }));
  const plain = (answer: keyof typeof plainWords): Offer[] => [
    { words: plainWords[answer], label: answer, take: () => send(answer) },
  ];

  function choices(): Offer[] {
    const { step, options = [] } = doubtOf(run) ?? {};
    const numbered = options.map(({ agent }, at) => ({
      words: [`${at + 1}`, agent, `${ordinals[at]}`, `${ordinals[at]} one`],
      take: () => send('choose', { agent, step }),
    }));
    async function take(): Promise<Run | undefined> {
      const agent = await pickAgent(terminal, run.status === 'no-match');
      return agent ? send('choose', { agent, step }) : undefined;
    }
    const other =
      numbered.length > 0
        ? { words: ['different', 'other', 'another'], label: 'a different agent' }
        : { words: ['pick'], label: 'pick an agent' };
    return [...numbered, { ...other, take }];
  }

  async function edit(): Promise<Run | undefined> {
    const plan = await editPlan(terminal, run);
    return plan && send('edit', { plan });
  }

  async function reassign(): Promise<Run | undefined> {
    const agent = await pickAgent(terminal);
    return agent ? (await correct(terminal, agent, { run: run.id, ...shown })).run : undefined;
  }

  const usual = usualMode(run);
  const approvals = run.modes.map((mode) => ({
    words: mode === usual ? [...yesWords, ...modeWords[mode]] : modeWords[mode],
    label: mode === usual ? (mode === 'sequential' ? 'approve' : `approve, ${modeLabels[mode]}`) : modeLabels[mode],
    take: () => send('approve', { mode }),
  }));

  const byAnswer: Record<AnswerName, Offer[]> = {
    approve: approvals,
    edit: [{ words: ['edit', 'change'], label: 'edit', take: edit }],
    choose: choices(),
    retry: plain('retry'),
    skip: plain('skip'),
    // Where a choice is on offer, that is the way to another agent.
    correct:
      run.answers.includes('choose') || run.answers.includes('edit')
        ? []
        : [{ words: ['different', 'other', 'wrong agent'], label: 'a different agent', take: reassign }],
    reject: plain('reject'),
    abort: run.answers.includes('reject') ? [] : plain('abort'),
  };
  return run.answers.flatMap((answer) => byAnswer[answer]);
}
