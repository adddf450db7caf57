/**
 * Asking the person through the client. A handler that returns a question is called again from the top with the reply,
 * so the question carries its run and revision, and that second call takes up the run in place of starting another.
 */
import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  type McpServer,
  type ServerContext,
} from '@modelcontextprotocol/server';
import * as z from 'zod';
import { AnswerOptions, Run } from '../../../machines/values.ts';
import { modeLabels, usualMode } from '../../cli/views/next.ts';
import type { Coordinator } from '../../runs/api.ts';
import { checked } from '../../runs/checked.ts';
import { answerShown } from '../tools/following.ts';
import { planText } from '../tools/texts.ts';

const Asked = Run.pick({ id: true, revision: true, status: true });

/** The newer revision declares capabilities with each request, the older one once. */
export function canAsk({ server }: McpServer, { mcpReq }: ServerContext): boolean {
  const envelope = mcpReq.envelope as Record<string, ClientCapabilities | undefined> | undefined;
  const { elicitation } = envelope?.[CLIENT_CAPABILITIES_META_KEY] ?? server.getClientCapabilities() ?? {};
  return elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined);
}

export function askApproval(run: Run): InputRequiredResult {
  const meanings = run.modes.map((mode) => `${mode}: ${modeLabels[mode]}`).join('; ');
  const mode = z.enum(run.modes).default(usualMode(run)).meta({ title: 'How to run it', description: meanings });
  const approval = inputRequired.elicit({
    message: `Approve run ${run.id}? Accept runs it, and decline rejects it.\n\n${planText(run)}`,
    requestedSchema: z.object(run.modes.length > 1 ? { mode } : {}),
  });
  return inputRequired({ inputRequests: { approval }, requestState: JSON.stringify(Asked.parse(run)) });
}

/** The run after the person's reply, if this call brings one. `dismissed` means that they did not answer. */
export async function takeReply(coordinator: Coordinator, { mcpReq }: ServerContext) {
  const state = mcpReq.requestState<string>();
  if (state === undefined) return undefined;
  const asked = checked(Asked, JSON.parse(state));
  const reply = inputResponse(mcpReq.inputResponses, 'approval');
  if (reply.kind !== 'elicit' || reply.action === 'cancel') {
    return { run: await coordinator.get(asked.id), dismissed: true };
  }
  const options = checked(AnswerOptions.pick({ mode: true }), reply.content ?? {});
  const run = await answerShown(coordinator, asked, reply.action === 'accept' ? 'approve' : 'reject', options);
  return { run, dismissed: false };
}
