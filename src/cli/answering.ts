/** What the commands that answer a waiting run have in common. */
import type { Command } from 'commander';
import type { AnswerName, AnswerOptions } from '../../machines/values.ts';
import { type CommonOptions, count, groups, withOptions } from './options.ts';

export type AnswerFlags = CommonOptions & Pick<AnswerOptions, 'revision' | 'step'>;

/** An answer is given when its command starts. Of two that start together, the slower must not answer the next question. */
export const givenAt = Math.floor(performance.timeOrigin);

export const aboutRun = (command: Command, description: string): Command =>
  withOptions(command, 'json', 'trust', 'temporal')
    .helpGroup(groups.answer)
    .description(description)
    .argument('<run>', "the run's id");

export const answerCommand = (command: Command, description: string): Command =>
  aboutRun(command, description).option('--revision <n>', 'refuse if the run has changed since this revision', count);

export async function answer(
  id: string,
  name: AnswerName,
  flags: AnswerFlags,
  more: AnswerOptions = {},
): Promise<void> {
  const { dispatching } = await import('./attend.ts');
  const { revision, step } = flags;
  await dispatching(flags, ({ coordinator }, seen) =>
    coordinator.answer(id, name, { revision, step, givenAt, ...seen, ...more }),
  );
}
