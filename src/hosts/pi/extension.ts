/** What Pi loads: the tools, `/assign-agent`, and the routing of typed input. */
import { Attachment } from '../tools/attachment.ts';
import { tools } from '../tools/tools.ts';
import type { Context, Pi } from './api.ts';
import { piTool } from './tools.ts';
import { assign, routeTyped } from './typed.ts';

export default function routeslip(pi: Pi): void {
  let attachment: Attachment | undefined;

  function attach({ cwd, hasUI }: Context): Attachment {
    // Without its screen, Pi dies of Ctrl-C at once and would leave the steps running.
    if (!attachment && !hasUI) process.once('SIGINT', leaveOnInterrupt);
    attachment ??= new Attachment({ cwd });
    return attachment;
  }

  async function leave(): Promise<void> {
    process.off('SIGINT', leaveOnInterrupt);
    await attachment?.close();
    attachment = undefined;
  }

  function leaveOnInterrupt(): void {
    void leave().finally(() => process.kill(process.pid, 'SIGINT'));
  }

  for (const tool of tools) pi.registerTool(piTool(tool, attach));
  pi.registerCommand('assign-agent', {
    description: 'Hand a task to the agent, or chain of agents, that fits it',
    handler: (task, context) => assign(task, { pi, context, attachment: attach(context) }),
  });
  pi.on('input', async (input, context) => {
    const taken = await routeTyped(input, { pi, context, attachment: attach(context) });
    return { action: taken ? 'handled' : 'continue' };
  });
  pi.on('session_shutdown', leave);
}
