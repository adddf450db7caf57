/**
 * Temporal refuses a payload over 2 MB and a history over 50 MB. So a long string is stored in workflows of its own,
 * one for each part, and a short ticket stands in for it. The machine never looks inside a string.
 */
import { createHash } from 'node:crypto';
import { type Client, defaultPayloadConverter, WorkflowExecutionAlreadyStartedError } from '@temporalio/client';
import { names } from './protocol.ts';

const longest = 8 * 1024;
/** Many strings of middling length would pass the limit together, so past this many characters only short ones stay. */
const room = 128 * 1024;
const short = 256;
const partBytes = 500 * 1024;
const mark = '\0text ';

export const textPrefix = (run: string): string => `${names.workflowOf(run)}-text-`;

async function mapStrings<T>(value: T, change: (text: string) => string | Promise<string>): Promise<T> {
  if (typeof value === 'string') return (await change(value)) as T;
  if (typeof value !== 'object' || value === null) return value;
  const entries: [string, unknown][] = [];
  for (const [key, inner] of Object.entries(value)) entries.push([key, await mapStrings(inner, change)]);
  return (Array.isArray(value) ? entries.map(([, inner]) => inner) : Object.fromEntries(entries)) as T;
}

/** Does `work` for each part, a few at a time. */
async function forParts<T>(parts: number, work: (part: number) => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  while (results.length < parts) {
    const batch = Array.from({ length: Math.min(8, parts - results.length) }, (_, at) => work(results.length + at));
    results.push(...(await Promise.all(batch)));
  }
  return results;
}

/** A copy of a JSON value with a ticket for each long string, and for any that could pass for a ticket. */
export function stow<T>(client: Client, run: string, value: T): Promise<T> {
  let kept = 0;
  return mapStrings(value, async (text) => {
    if (text.length <= (kept < room ? longest : short) && !text.startsWith(mark)) {
      kept += text.length;
      return text;
    }
    const bytes = Buffer.from(text);
    const name = textPrefix(run) + createHash('sha256').update(bytes).digest('hex').slice(0, 32);
    const parts = Math.ceil(bytes.length / partBytes);
    await forParts(parts, async (part) => {
      const args = [run, bytes.subarray(part * partBytes, (part + 1) * partBytes)];
      try {
        await client.workflow.start(names.text, { workflowId: `${name}-${part}`, taskQueue: names.queue, args });
      } catch (error) {
        if (!(error instanceof WorkflowExecutionAlreadyStartedError)) throw error;
      }
    });
    return `${mark}${name} ${parts}`;
  });
}

export function unstow<T>(client: Client, value: T): Promise<T> {
  return mapStrings(value, async (text) => {
    if (!text.startsWith(mark)) return text;
    const [name, parts] = text.slice(mark.length).split(' ');
    const pieces = await forParts(Number(parts), async (part) => {
      const { events } = await client.workflow.getHandle(`${name}-${part}`).fetchHistory();
      const payload = events?.[0]?.workflowExecutionStartedEventAttributes?.input?.payloads?.[1];
      return defaultPayloadConverter.fromPayload<Uint8Array>(payload ?? {});
    });
    return Buffer.concat(pieces).toString();
  });
}
