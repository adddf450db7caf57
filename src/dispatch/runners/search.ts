/** The paid web searches. Each is sent the step's question and nothing else. */
import * as z from 'zod';
import type { Options } from '../../registry/runner-schema.ts';
import { type Runner, StepFailure } from '../runner.ts';
import { fill } from '../variables.ts';
import { joinUrl, parseReply, postJson } from './send.ts';

const Source = z.object({ url: z.string(), title: z.string().nullish() });
type Source = z.infer<typeof Source>;

const cite = ({ title, url }: Source, number: number) => `[${number}] ${title ? `${title}: ` : ''}${url}`;
const plain = (sources: Source[]) => sources.map(({ title, url }) => ({ title, url }));

const ParallelReply = z.object({ results: z.array(Source.extend({ excerpts: z.array(z.string()).nullish() })) });

/** Parallel finds excerpts; it writes no answer. */
export const runParallel: Runner<Options['parallel']> = async (settings, call) => {
  const { env, handoff } = call;
  const { url = env.PARALLEL_BASE_URL || 'https://api.parallel.ai', mode } = fill(settings, env);
  const query = [...handoff.task].slice(0, 200).join('');
  const body = { objective: handoff.task, search_queries: [query], mode, advanced_settings: { max_results: 10 } };
  const response = await postJson(joinUrl(url, '/v1/search'), body, call, { 'x-api-key': env.PARALLEL_API_KEY ?? '' });
  const { results } = parseReply(await response.text(), ParallelReply, 'Parallel', call);
  if (results.length === 0) throw new StepFailure('empty', 'Parallel found nothing.');
  const found = results.map((result, at) => [cite(result, at + 1), ...(result.excerpts ?? [])].join('\n'));
  return {
    output: ['Excerpts found by Parallel Search:', ...found].join('\n\n'),
    metadata: { sources: plain(results) },
  };
};

const PerplexityReply = z.object({
  status: z.string().nullish(),
  error: z.object({ message: z.string() }).nullish(),
  output: z
    .array(
      z.object({
        type: z.string(),
        content: z.array(z.object({ text: z.string().optional() })).nullish(),
        results: z
          .array(Source.extend({ id: z.number().optional().catch(undefined) }))
          .optional()
          .catch(undefined),
      }),
    )
    .nullish(),
  usage: z.object({ cost: z.object({ total_cost: z.number().min(0) }).nullish() }).nullish(),
});

export const runPerplexity: Runner<Options['perplexity']> = async (settings, call) => {
  const { env, handoff } = call;
  const { url = env.PERPLEXITY_BASE_URL || 'https://api.perplexity.ai', preset = 'fast' } = fill(settings, env);
  const headers = { authorization: `Bearer ${env.PERPLEXITY_API_KEY}` };
  const response = await postJson(joinUrl(url, '/v1/responses'), { preset, input: handoff.task }, call, headers);
  const { status, error, output, usage } = parseReply(await response.text(), PerplexityReply, 'Perplexity', call);
  const cost = usage?.cost?.total_cost;
  if (error || (status && status !== 'completed')) {
    throw new StepFailure('error', `Perplexity did not complete: ${error?.message ?? status}`, { cost });
  }
  const itemsOf = (wanted: string) => (output ?? []).filter(({ type }) => type === wanted);
  const answer = itemsOf('message')
    .flatMap(({ content }) => content ?? [])
    .map(({ text }) => text)
    .join('')
    .trim();
  if (!answer) throw new StepFailure('empty', 'Perplexity gave no text.', { cost });
  const sources = itemsOf('search_results').flatMap(({ results }) => results ?? []);
  // The answer cites a result by its id.
  const list = sources.map((source, at) => cite(source, source.id ?? at + 1)).join('\n');
  return { output: list ? `${answer}\n\nSources:\n${list}` : answer, cost, metadata: { sources: plain(sources) } };
};
