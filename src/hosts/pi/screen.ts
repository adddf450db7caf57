/** What the person sees of a run that they started themselves, in each of Pi's modes. */
import { Writable } from 'node:stream';
import type { Run } from '../../../machines/values.ts';
import { nextLines } from '../../cli/views/next.ts';
import { runLines } from '../../cli/views/run.ts';
import type { Coordinator } from '../../runs/api.ts';
import { oneLine, safe } from '../../support/text.ts';
import type { Attachment } from '../tools/attachment.ts';
import { look } from '../tools/texts.ts';
import { runReply } from '../tools/tool.ts';
import type { Context, Pi } from './api.ts';
import { followUntilEscape } from './attending.ts';

export interface Scene {
  pi: Pi;
  context: Context;
  attachment: Attachment;
}

/** Each as a plain terminal sends it, and in the kitty keyboard protocol. */
const keys = { escape: ['\x1b', '\x1b[27u'], enter: ['\r', '\x1b[13u'] };

export function tell({ hasUI, ui }: Context, message: string, type: 'info' | 'warning' | 'error'): void {
  if (hasUI) ui.notify(safe(message), type);
  else process.stderr.write(`routeslip: ${safe(message)}\n`);
}

export function announce(context: Context, { steps }: Run): void {
  const lines = steps.map(({ agent, reason }) => `Routed to ${oneLine(agent)}. ${oneLine(reason, 300)}`);
  tell(context, lines.join('\n'), 'info');
}

/** Waits with the step in the status line. Pi would drop a line that is entered meanwhile, so Enter is held back. */
export async function showProgress(coordinator: Coordinator, run: Run, { ui }: Context): Promise<Run> {
  const stopping = new AbortController();
  const release = ui.onTerminalInput((pressed) => {
    if (keys.escape.includes(pressed)) stopping.abort();
    return Object.values(keys).flat().includes(pressed) ? { consume: true } : undefined;
  });
  const onProgress = (message: string) => ui.setStatus('routeslip', `${message} (Esc cancels)`);
  try {
    return await followUntilEscape(coordinator, run, { signal: stopping.signal, onProgress });
  } finally {
    release();
    ui.setStatus('routeslip', undefined);
  }
}

/** Adds the run to the conversation, where the person and the model both see it. */
export function record({ pi, attachment }: Scene, run: Run): void {
  const { text, value } = runReply(run, attachment);
  pi.sendMessage({ customType: 'routeslip', content: safe(text), display: true, details: value });
}

/** `pi -p` prints only what its model said, so the outputs are printed here, whole. */
export async function print({ context }: Scene, run: Run): Promise<void> {
  if (context.hasUI || process.argv[process.argv.indexOf('--mode') + 1] === 'json') return;
  const next = nextLines(run, {}, look.style);
  if (next.length > 0) tell(context, [...runLines(run, look), ...next].join('\n'), 'warning');
  const text = run.steps.flatMap(({ output }) => (output ? [output.endsWith('\n') ? output : `${output}\n`] : []));
  const shown = process.stdout.isTTY ? safe(text.join('')) : text.join('');
  // Pi has replaced the stream's own `write` with one that goes to stderr.
  await new Promise((written) => Writable.prototype.write.call(process.stdout, shown, 'utf8', written));
}
