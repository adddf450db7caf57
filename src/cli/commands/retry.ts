import type { Command } from 'commander';
import { type AnswerFlags, answer, answerCommand } from '../answering.ts';

export default function retry(command: Command): void {
  answerCommand(command, 'Run the failed step again, with its error and agents.yaml as it is now').action(
    (id: string, flags: AnswerFlags) => answer(id, 'retry', flags),
  );
}
