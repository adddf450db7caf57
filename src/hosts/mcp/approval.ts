/** Asking the person, through the client, to approve a plan. */
import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  type ElicitRequestFormParams,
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
const dialogMilliseconds = 60 * 60 * 1000;

/** A run after a question about it. `dismissed` means that the person did not answer. */
export interface Replied {
  run: Run;
  dismissed?: boolean;
}

/** The newer revision declares capabilities with each request, the older one once. */
export function canAsk({ server }: McpServer, { mcpReq }: ServerContext): boolean {
  const envelope = mcpReq.envelope as Record<string, ClientCapabilities | undefined> | undefined;
  const { elicitation } = envelope?.[CLIENT_CAPABILITIES_META_KEY] ?? server.getClientCapabilities() ?? {};
  return elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined);
}

function questionOf(run: Run) {
  const meanings = run.modes.map((mode) => `${mode}: ${modeLabels[mode]}`).join('; ');
  const mode = z.enum(run.modes).default(usualMode(run)).meta({ title: 'How to run it', description: meanings });
  return inputRequired.elicit({
    message: `Approve run ${run.id}? Accept runs it, and decline rejects it.\n\n${planText(run)}`,
    requestedSchema: z.object(run.modes.length > 1 ? { mode } : {}),
  });
}

/**
 * On the newer revision the question is a call's result, and the client repeats the call with the reply. The question
 * carries its run and revision, so that the second call takes up that run in place of starting another.
 */
export const askInResult = (run: Run): InputRequiredResult =>
  inputRequired({ inputRequests: { approval: questionOf(run) }, requestState: JSON.stringify(Asked.parse(run)) });

/** Gives nothing unless this call is such a repeat. */
export async function takeReply(coordinator: Coordinator, { mcpReq }: ServerContext): Promise<Replied | undefined> {
  const state = mcpReq.requestState<string>();
  if (state === undefined) return undefined;
  const reply = inputResponse(mcpReq.inputResponses, 'approval');
  return passOn(coordinator, checked(Asked, JSON.parse(state)), reply.kind === 'elicit' ? reply : undefined);
}

/**
 * On the older revision the server asks within the call. The SDK would do that for `askInResult`, but when the dialog
 * fails or times out it gives an error that says nothing of the run.
 */
export async function askInCall(coordinator: Coordinator, run: Run, { mcpReq }: ServerContext): Promise<Replied> {
  const options = { signal: mcpReq.signal, timeout: dialogMilliseconds };
  const asking = mcpReq.elicitInput(questionOf(run).params as ElicitRequestFormParams, options);
  return passOn(coordinator, run, await asking.catch(() => undefined));
}

async function passOn(
  coordinator: Coordinator,
  asked: z.infer<typeof Asked>,
  reply?: { action: string; content?: object },
): Promise<Replied> {
  if (!reply || reply.action === 'cancel') return { run: await coordinator.get(asked.id), dismissed: true };
  const options = checked(AnswerOptions.pick({ mode: true }), reply.content ?? {});
  return { run: await answerShown(coordinator, asked, reply.action === 'accept' ? 'approve' : 'reject', options) };
}
