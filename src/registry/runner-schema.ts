import * as z from 'zod';
import type { Output } from '../../machines/work.ts';

// The message leaves the value out, since that may be a key written in place of its variable.
const variable = z
  .string()
  .regex(/^[A-Za-z_]\w*$/, 'should be the bare name of an environment variable, such as MY_KEY.');

/** Settings that every kind of runner takes. */
const common = {
  when: z.array(z.string()).optional().describe('Use this runner only for steps that contain one of these'),
  cost: z.number().min(0).optional().describe('Dollars a call, until the runner reports its own'),
  needs: z.array(variable).optional().describe('Environment variables that must be set'),
  timeout: z.number().positive().max(2_000_000).optional().describe('Seconds'),
};

const text = (description: string) => z.string().min(1).optional().describe(description);
const program = z.array(z.string()).min(1);
const withKeys = 'Each ${NAME} is read from the environment';
const url = z.string().regex(/^(https?:\/\/|\$\{)/i, 'should start with http:// or https://.');
const baseUrl = url.optional().describe('A base URL in place of the usual one');
const headers = z.record(z.string(), z.string()).optional().describe(withKeys);

const CodingSpec = z.strictObject({
  agent: text('Run as this subagent'),
  skill: text('Run this skill'),
  command: text('Run this slash command'),
  mcp: text('The one MCP server whose tools are allowed'),
  model: text('The model, as the CLI names it'),
  bin: text('The program, if it is not on PATH under its usual name'),
});
export type CodingSpec = z.infer<typeof CodingSpec>;

const McpSpec = z
  .strictObject({
    command: program.optional().describe('A server to start, over stdio'),
    env: z.record(z.string(), z.string()).optional().describe(`For that server. ${withKeys}`),
    url: url.optional().describe('A server to reach, over HTTP'),
    headers,
    tool: z.string().min(1),
    arguments: z
      .record(z.string(), z.unknown())
      .optional()
      .describe('Text may hold ${task}, ${request}, ${previous} and ${packet}'),
  })
  .refine(({ command, url }) => !command !== !url, 'should have either command or url.');

const search = {
  url: baseUrl,
  onlyCurrent: z.boolean().optional().describe('Pass over questions that need nothing current from the web'),
};

const kinds = {
  command: program.describe('A program and its arguments: packet on stdin, result on stdout'),
  claude: CodingSpec.describe('Claude Code'),
  codex: CodingSpec.describe('Codex'),
  pi: CodingSpec.describe('Pi'),
  gemini: CodingSpec.describe('Gemini CLI'),
  opencode: CodingSpec.describe('OpenCode'),
  copilot: CodingSpec.describe('Copilot CLI'),
  cli: z.strictObject({}).describe('The first coding CLI on PATH'),
  acp: z.strictObject({ command: program }).describe('Any Agent Client Protocol agent'),
  mcp: McpSpec.describe('One tool of an MCP server'),
  connected: z
    .strictObject({ servers: z.array(z.string().min(1)).min(1).describe('Part of the name of each server that suits') })
    .describe('The reading tools of an MCP server that the user has connected to Claude Code'),
  http: z.strictObject({ url, headers }).describe('An endpoint that takes and gives JSON'),
  model: z
    .strictObject({
      name: z.string().min(1),
      api: z.enum(['openai', 'anthropic']).optional().describe('Default: openai, which Ollama and most others speak'),
      url: baseUrl,
      key: variable.optional().describe('The name of the environment variable that holds the API key'),
      maxTokens: z.int().positive().optional(),
    })
    .describe('A language model, with no tools'),
  weather: z.strictObject({ url: baseUrl, geocodingUrl: baseUrl }).describe('Forecasts from Open-Meteo'),
  parallel: z.strictObject({ ...search, mode: text('The search mode') }).describe('Parallel Search'),
  perplexity: z.strictObject({ ...search, preset: text('Default: fast') }).describe('Perplexity'),
  slack: z
    .strictObject({ url: url.optional().describe('Default: ${SLACK_WEBHOOK_URL}') })
    .describe('A Slack incoming webhook'),
  telegram: z
    .strictObject({ url: baseUrl, chat: text('Default: ${TELEGRAM_CHAT_ID}') })
    .describe('The Telegram bot whose token is $TELEGRAM_BOT_TOKEN'),
};

/** What each kind of runner takes under its own key. */
export type Options = { [Kind in keyof typeof kinds]: z.infer<(typeof kinds)[Kind]> };

const kindNames = Object.keys(kinds) as (keyof Options)[];

export const RunnerSpec = z
  .strictObject({ ...z.object(kinds).partial().shape, ...common })
  .superRefine((spec, context) => {
    const [first, second] = Object.keys(spec).filter((key) => kindNames.some((kind) => kind === key && spec[kind]));
    if (second) {
      const message = `is a second runner beside ${first}. Make run a list, with "- " before each runner.`;
      context.addIssue({ code: 'custom', path: [second], message });
    } else if (!first && context.issues.length === 0) {
      const message = `names no runner. Give it one, as in "claude: {}". The runners are: ${kindNames.join(', ')}.`;
      context.addIssue({ code: 'custom', message });
    }
  })
  .meta({ oneOf: kindNames.map((kind) => ({ required: [kind] })) });
export type RunnerSpec = z.infer<typeof RunnerSpec>;

/** What a library function is called with. */
export interface AgentCall {
  /** The Routed Task packet. */
  packet: string;
  /** This step's own part of the request. */
  task: string;
  /** The user's words, verbatim. */
  request: string;
  /** What the finished steps before this one gave, in order and whole. */
  outputs: readonly Output[];
  /** The directory in which the run was submitted. */
  cwd: string;
  /** Aborted on timeout, interrupt and abort. */
  signal: AbortSignal;
  /** Shows progress to whoever is watching. */
  onOutput(text: string): void;
}

/**
 * Returns the step's output, or null to leave the step to the next runner, or throws to fail the step. It takes the
 * settings of any runner as properties: `Object.assign(run, { timeout: 60 })`.
 */
export type AgentFunction = ((call: AgentCall) => string | null | Promise<string | null>) &
  Pick<RunnerSpec, keyof typeof common>;
