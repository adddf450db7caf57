import type { Command } from 'commander';
import { type AnswerFlags, answer, answerCommand } from '../answering.ts';

export default function abort(command: Command): void {
  answerCommand(command, 'Stop a run, even one that another terminal is running').action(
    (id: string, flags: AnswerFlags) => answer(id, 'abort', flags),
  );
}
