/** The connectors of the messaging agents. They send plain text, so an output cannot mention everyone or hide a link. */
import * as z from 'zod';
import type { Options } from '../../registry/runner-schema.ts';
import { messageOf } from '../../support/errors.ts';
import { headOf } from '../excerpt.ts';
import { type Call, type Runner, StepFailure, unavailable } from '../runner.ts';
import { secretsOf } from '../secrets.ts';
import { fill } from '../variables.ts';
import { messageTextOf, receiptOf } from './message-text.ts';
import { joinUrl, parseReply, postJson } from './send.ts';

/** Slack cuts a longer message without saying so, and on Telegram it would be a flood. */
const longest = 40_000;
const longestOnTelegram = 4096;

const textOf = (call: Call) => secretsOf(call).hide(messageTextOf(call.handoff));

function requireFit(text: string): string {
  if (text.length <= longest) return text;
  throw unavailable(`the message has ${text.length} characters, over the limit of ${longest}. Have a step shorten it`);
}

export const runSlack: Runner<Options['slack']> = async (settings, call) => {
  const { url = call.env.SLACK_WEBHOOK_URL ?? '' } = fill(settings, call.env);
  const text = textOf(call);
  const escaped = requireFit(text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;'));
  const said = await (await postJson(url, { text: escaped }, call)).text();
  // A webhook answers "ok". A page means that the URL is something else.
  if (/^\s*<|"ok":\s*false/.test(said))
    throw new StepFailure('error', `Slack did not confirm the message: ${headOf(said, call)}`);
  return { output: receiptOf("Slack, in the webhook's own channel", text) };
};

const TelegramReply = z.object({ ok: z.boolean(), description: z.string().optional() });

export const runTelegram: Runner<Options['telegram']> = async (settings, call) => {
  const { env } = call;
  const { url = env.TELEGRAM_BASE_URL || 'https://api.telegram.org', chat = env.TELEGRAM_CHAT_ID } = fill(
    settings,
    env,
  );
  const endpoint = joinUrl(url, `/bot${env.TELEGRAM_BOT_TOKEN}/sendMessage`);
  const text = requireFit(textOf(call));
  const parts = partsOf(text);
  for (const [sent, part] of parts.entries()) {
    try {
      const response = await postJson(endpoint, { chat_id: chat, text: part }, call);
      const { ok, description } = parseReply(await response.text(), TelegramReply, 'Telegram', call);
      if (!ok) throw new StepFailure('error', `Telegram refused the message: ${description}`);
    } catch (error) {
      if (sent === 0) throw error;
      throw new StepFailure(
        'error',
        `Only ${sent} of the message's ${parts.length} parts were sent. ${messageOf(error)}`,
      );
    }
  }
  return { output: receiptOf(`Telegram chat ${chat}`, text) };
};

/** Cuts after a line where it can, and never within a character. */
function partsOf(text: string): string[] {
  if (text.length <= longestOnTelegram) return text.trim() ? [text] : [];
  const head = text.slice(0, longestOnTelegram).replace(/\p{Surrogate}$/u, '');
  const afterLine = head.lastIndexOf('\n') + 1;
  const cut = afterLine > head.length / 2 ? afterLine : head.length;
  return [...partsOf(text.slice(0, cut)), ...partsOf(text.slice(cut))];
}
