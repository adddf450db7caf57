import type { Command } from 'commander';
import { type AnswerFlags, answer, answerCommand } from '../answering.ts';
import { count, examples } from '../options.ts';

export default function choose(command: Command): void {
  answerCommand(command, 'Pick the agent for a request or step that is in doubt')
    .argument('<agent>', 'any agent, whether or not it was offered')
    .option('--step <n>', 'the step of a plan; by default the first unsure one', count)
    .addHelpText('after', examples('routeslip choose RUN doc-writer --step 2'))
    .action((id: string, agent: string, flags: AnswerFlags) => answer(id, 'choose', flags, { agent }));
}
