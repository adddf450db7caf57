import type { Command } from 'commander';
import { type AnswerFlags, answer, answerCommand } from '../answering.ts';

export default function reject(command: Command): void {
  answerCommand(command, 'Turn down a plan, and run nothing').action((id: string, flags: AnswerFlags) =>
    answer(id, 'reject', flags),
  );
}
