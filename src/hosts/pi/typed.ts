/** Tasks that the person types: after `/assign-agent`, or as plain input. */
import type { Run } from '../../../machines/values.ts';
import type { Catalog } from '../../routing/catalog-types.ts';
import { messageOf, RouteslipError } from '../../support/errors.ts';
import { isTask } from '../hook/prompts.ts';
import type { Context, Entry, Input } from './api.ts';
import { askApproval, askChoice, askRecovery, attend, type Said } from './attending.ts';
import { announce, print, record, type Scene, showProgress, tell } from './screen.ts';

/** Characters of the conversation that go along with a task. */
const conversationRoom = 12_000;

export async function assign(task: string, scene: Scene): Promise<void> {
  const { context, attachment } = scene;
  try {
    if (!task.trim()) throw new RouteslipError('usage', 'Say what should be done: /assign-agent TASK');
    const catalog = await (await attachment.coordinator()).catalog();
    const ask = async (run: Run) =>
      (await askChoice(run, context, catalog.names)) ?? (await askApproval(run, context)) ?? askRecovery(run, context);
    const run = await dispatch(task, scene, ask, catalog);
    record(scene, run);
    await print(scene, run);
  } catch (error) {
    if (!attachment.closed) tell(context, messageOf(error), 'error');
  }
}

/** True if an agent took the input. If none did any of it, for whatever reason, it is still Pi's. */
export async function routeTyped({ text, images, source }: Input, scene: Scene): Promise<boolean> {
  const { context, attachment } = scene;
  // Pictures, words that steer a turn in progress, and the reply to a run's question are meant for Pi.
  if (source === 'extension' || attachment.takeQuestion() || images?.length || !context.isIdle()) return false;
  try {
    if (!isTask(text) || !(await (await import('./sure.ts')).isSure(text, context))) return false;
    const ask = async (run: Run) =>
      (await askApproval(run, context, { otherwise: 'No leaves the request to Pi.' })) ??
      (isTaken(run) ? askRecovery(run, context) : undefined);
    const run = await dispatch(text, scene, ask);
    if (!isTaken(run)) return await handBack(run, scene);
    record(scene, run);
    await print(scene, run);
    return true;
  } catch (error) {
    // A Pi that is on its way out must not start on the task.
    if (attachment.closed) return true;
    tell(context, `${messageOf(error)}\nThe request goes to Pi.`, 'warning');
    return false;
  }
}

/** Work was done, is being done, or was stopped by the person, so Pi must not do it over. */
const isTaken = ({ steps }: Run): boolean =>
  steps.some(({ status, error }) => status === 'done' || status === 'running' || error?.kind === 'cancelled');

/** Ends the run, so that nobody can later repeat what Pi now does, and lets Pi's model see any failure. */
async function handBack(run: Run, scene: Scene): Promise<false> {
  const coordinator = await scene.attachment.coordinator();
  const ended = run.answers.includes('abort') ? await coordinator.abort(run.id) : run;
  const failed = ended.steps.find(({ error }) => error);
  if (failed) record(scene, ended);
  const cause = failed ? `${failed.agent} failed: ${failed.error?.message}` : `Run ${run.id} is ${ended.status}.`;
  tell(scene.context, `${cause}\nThe request goes to Pi.`, 'warning');
  return false;
}

async function dispatch(
  task: string,
  { context, attachment }: Scene,
  ask: (run: Run) => Promise<Said | undefined>,
  catalog?: Catalog,
) {
  const coordinator = await attachment.coordinator();
  const run = await coordinator.submit(task, { context: conversationOf(context), catalog, wait: false });
  if (run.status === 'running') announce(context, run);
  return attend(run, { coordinator, ask, wait: (run) => showProgress(coordinator, run, context) });
}

/** The end of what was said so far, which the agent would otherwise never see. */
function conversationOf({ sessionManager }: Context): string | undefined {
  const whole = sessionManager.getBranch().flatMap(turnOf).join('\n\n');
  if (!whole) return undefined;
  const end = whole.length > conversationRoom ? `…${whole.slice(-conversationRoom).toWellFormed()}` : whole;
  return `The conversation so far:\n${end}`;
}

function turnOf({ message, content }: Entry): string[] {
  if (message && message.role !== 'user' && message.role !== 'assistant') return [];
  const said = message?.content ?? content ?? '';
  const text = typeof said === 'string' ? said : said.map((part) => part.text ?? '').join('');
  return text ? [`${message?.role ?? 'note'}: ${text}`] : [];
}
