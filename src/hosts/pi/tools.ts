/** The tools as Pi takes them. */
import * as z from 'zod';
import { runLines } from '../../cli/views/run.ts';
import type { Coordinator } from '../../runs/api.ts';
import { checked } from '../../runs/checked.ts';
import { RouteslipError } from '../../support/errors.ts';
import { answerRun } from '../tools/acting.ts';
import type { Attachment } from '../tools/attachment.ts';
import { idOf } from '../tools/inputs.ts';
import { failureText, look } from '../tools/texts.ts';
import { type Call, type Reply, runReply, type Tool } from '../tools/tool.ts';
import type { Context, PiTool } from './api.ts';
import { askApproval, attend, followUntilEscape } from './attending.ts';

type Answer = z.output<typeof answerRun.input>;

export function piTool(tool: Tool, attach: (context: Context) => Attachment): PiTool {
  const { $schema: _dialect, ...parameters } = z.toJSONSchema(tool.input, { io: 'input' });
  return {
    name: tool.name,
    label: tool.title,
    description: tool.description,
    parameters,
    async execute(_id, given, signal, onUpdate, context) {
      const onProgress = (text: string) => onUpdate?.({ content: [{ type: 'text', text }], details: {} });
      try {
        const input = checked(tool.input, given);
        const attachment = attach(context);
        const watch = { signal, onProgress, seconds: input.wait as number | undefined };
        const call = { coordinator: await attachment.coordinator(), attachment, watch };
        const { text, value } = await serve(tool, input, call, context);
        return { content: [{ type: 'text', text }], details: value };
      } catch (cause) {
        throw new Error(failureText(cause), { cause });
      }
    },
  };
}

async function serve(tool: Tool, input: Record<string, unknown>, call: Call, context: Context): Promise<Reply> {
  if ('look' in tool) return tool.look(input, call);
  const { coordinator, attachment, watch } = call;
  const vetted = tool.name === answerRun.name ? await confirmed(input as Answer, call, context) : input;
  const run = await attend(await tool.act(vetted, call), {
    coordinator,
    wait: (run) => followUntilEscape(coordinator, run, watch),
    ask: (run) => askApproval(run, context, watch),
  });
  return runReply(run, attachment);
}

/** Pi has no permission prompt of its own, so the person confirms each answer of the model's that lets a plan go on. */
async function confirmed(given: Answer, { coordinator, watch }: Call, { hasUI, ui }: Context): Promise<Answer> {
  const { answer, mode, plan, ...rest } = given;
  if (!hasUI || !['approve', 'retry', 'skip'].includes(answer)) return given;
  const run = await toBeShown(given, coordinator);
  const bound = { ...rest, answer, mode, run: run.id, revision: plan ? run.revision : (rest.revision ?? run.revision) };
  // The coordinator words the refusal of an answer that the run cannot take.
  if (!run.answers.includes(answer) && !run.orphaned) return bound;
  const title = `Let the model answer "${answer}"${mode ? ` (${mode})` : ''}?`;
  if (await ui.confirm(title, runLines(run, look).join('\n'), { signal: watch.signal })) return bound;
  throw new RouteslipError('refused', `The user did not agree to "${answer}". Run ${run.id} still waits.`);
}

/** Steps that come with an approval are stored first, so that the person sees them with their terms. */
async function toBeShown({ run, answer, plan, revision }: Answer, coordinator: Coordinator) {
  const id = await idOf(run, coordinator);
  if (plan && answer === 'approve') return coordinator.answer(id, 'edit', { plan, revision });
  return coordinator.get(id, { outputs: false });
}
