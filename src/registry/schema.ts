import * as z from 'zod';
import { type AgentFunction, RunnerSpec } from './runner-schema.ts';

const phrases = (description: string) => z.array(z.string()).default([]).describe(description);
const runners = z.union([RunnerSpec, z.array(RunnerSpec)]);

export const AgentSpec = z.strictObject({
  name: z
    .string()
    .trim()
    .min(1)
    .refine((name) => !/\p{Cc}/u.test(name), 'should be one line of plain text.'),
  description: z.string().trim().min(1).describe('What the agent does. Requests are matched against it'),
  intent: z.string().optional().describe('The kind of work, as the packet names it'),
  triggers: phrases('Whole words or phrases that point to this agent'),
  useWhen: phrases('Work that suits this agent'),
  avoidWhen: phrases('Work that should go to another'),
  examples: phrases('Requests that belong here'),
  counterExamples: phrases('Requests that look alike but do not'),
  instructions: z.string().optional().describe('The role given to a model; the description by default'),
  idempotent: z.boolean().default(false).describe('Safe to run twice'),
  confirm: z.boolean().default(false).describe('Ask even for a one-step run'),
  permissions: z.enum(['read', 'edit']).default('read'),
  allow: phrases('Commands and MCP tools granted on top of the permissions'),
  check: z.array(z.string()).min(1).optional().describe('A command that must pass after the step'),
  retries: z.int().min(0).max(10).default(0).describe('How often a failed check is fed back to the agent'),
  run: runners.optional().describe('One runner, or a list that is tried cheapest first'),
});

export const Settings = z.strictObject({
  routingMode: z.enum(['auto', 'ask', 'context']).default('context'),
  discover: z.boolean().default(true).describe('Also load installed agents, skills and commands'),
  fallback: z.string().optional().describe('The agent that takes what no other fits'),
  semantic: z.boolean().default(true).describe('Use the embedding model once it has been pulled'),
  arbiter: RunnerSpec.optional().describe('A model that is asked about unsure requests'),
  showReasoning: z.boolean().default(true),
  excludePlugins: phrases('Plugins to leave out'),
  priorityOrder: phrases('Plugins or agents to prefer, in order, among those that fit about equally'),
  contextRules: z
    .array(z.strictObject({ filePattern: z.string().min(1).max(200), preferPlugins: z.array(z.string()) }))
    .default([]),
});
export type Settings = z.infer<typeof Settings>;

/** In a file, an entry that adds to a discovered agent may leave the description to it. */
export const FileEntry = AgentSpec.partial({ description: true })
  .extend({
    installed: z
      .boolean()
      .optional()
      .describe('This entry adds to the discovered agent of this name, where there is one'),
  })
  .meta({ if: { required: ['installed'] }, else: { required: ['description'] } });

export const AgentsFile = Settings.extend({
  $schema: z.string().optional(),
  run: runners.optional().describe('The runners of each agent below that has none of its own'),
  agents: z.array(FileEntry).default([]),
});

const runnerOrFunction = z.union([RunnerSpec, z.custom<AgentFunction>((value) => typeof value === 'function')]);

/** What a program passes to the library in place of a file. */
export const AgentList = Settings.extend({
  agents: z.array(AgentSpec.extend({ run: z.union([runnerOrFunction, z.array(runnerOrFunction)]).optional() })),
});

/** An agent as a program passes it to the library. */
export type AgentInput = z.input<typeof AgentList>['agents'][number];

export type Host = 'claude' | 'codex' | 'gemini' | 'copilot' | 'opencode' | 'pi';

/** An agent as the rest of routeslip sees it. Apart from library functions, it is plain JSON. */
export interface Agent extends Omit<z.output<typeof AgentSpec>, 'run'> {
  /** As written, with the top-level `run` and `${configDir}` filled in. Empty means the first coding CLI on PATH. */
  run: (RunnerSpec | AgentFunction)[];
  kind: 'skill' | 'agent' | 'command' | 'workflow' | 'mcp';
  origin: 'packaged' | 'configured' | 'project' | 'user' | 'plugin';
  capabilities: string[];
  file?: string;
  plugin?: string;
  /** Its entry in agents.yaml only adds to a discovered agent. */
  installed?: boolean;
  /** Reached only by name: never hinted, never chosen by fit. */
  manual?: boolean;
  /** For each host that can invoke this entry itself, what to type or name there. */
  hosts?: Partial<Record<Host, string>>;
}
