/** A Pi extension. Pi asks nobody before a tool runs, so this holds each call to what was granted. */
import { listAt, parsedObject, textAt } from '../json.ts';
import { allowsCommand, allowsEdit } from '../judge.ts';

/** The variable that holds `{ tools, commands }` as JSON. */
export const guardVariable = 'ROUTESLIP_GRANTS';

/** The whole result of a call that the guard stopped, by which the runner knows it. */
export const guardRefusal = 'routeslip has not granted this call.';

interface Pi {
  on(event: 'tool_call', handler: (call: { toolName: string; input: unknown }) => object | undefined): void;
}

export function guard(pi: Pi): void {
  const granted = parsedObject(process.env[guardVariable] ?? '');
  const commands = listAt(granted, 'commands').map(String);

  function allows(tool: string, input: unknown): boolean {
    if (!listAt(granted, 'tools').includes(tool)) return false;
    if (tool === 'bash') return allowsCommand(commands, textAt(input, 'command') ?? '');
    return !['edit', 'write'].includes(tool) || allowsEdit(process.cwd(), textAt(input, 'path') ?? '..');
  }

  pi.on('tool_call', ({ toolName, input }) =>
    allows(toolName, input) ? undefined : { block: true, reason: guardRefusal },
  );
}
