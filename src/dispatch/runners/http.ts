import * as z from 'zod';
import type { Options } from '../../registry/runner-schema.ts';
import { headOf } from '../excerpt.ts';
import { packetOf } from '../packet.ts';
import { type Runner, StepFailure, unavailable } from '../runner.ts';
import { fill } from '../variables.ts';
import { parseReply, postJson } from './send.ts';

/** Any JSON will do. These keys have a meaning where they are present. */
const Answer = z
  .object({
    output: z.unknown().optional(),
    error: z.unknown().optional(),
    cost: z.number().min(0).optional().catch(undefined),
    metadata: z.record(z.string(), z.unknown()).optional().catch(undefined),
  })
  .catch({});

const asText = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value));

export const runHttp: Runner<Options['http']> = async (settings, call) => {
  const { url, headers } = fill(settings, call.env);
  const { run, step, agent, task, request, files, urls, constraints } = call.handoff;
  const packet = packetOf(call.handoff, call.folder, 'remote');
  const body = { packet, task, request, agent, run, step, files, urls, constraints };
  const response = await postJson(url, body, call, { accept: 'application/json', ...headers });
  const text = await response.text();
  if (!text) return { output: '' };

  const { host } = new URL(url);
  const { output = text, error, cost, metadata } = parseReply(text, Answer, host, call);
  if (error)
    throw new StepFailure('error', `${host} reported an error: ${headOf(asText(error), call)}`, { cost, metadata });
  if (output === null) throw unavailable(`${host} declined`, { cost });
  return { output: asText(output), cost, metadata };
};
