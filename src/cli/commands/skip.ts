import type { Command } from 'commander';
import { type AnswerFlags, answer, answerCommand } from '../answering.ts';

export default function skip(command: Command): void {
  answerCommand(command, 'Go on without the failed step').action((id: string, flags: AnswerFlags) =>
    answer(id, 'skip', flags),
  );
}
