/** The values that faces show and accept. Types, JSON Schemas and the OpenAPI description derive from these. */
import * as z from 'zod';

export const Candidate = z.object({ agent: z.string(), confidence: z.number(), reason: z.string().optional() });
export type Candidate = z.infer<typeof Candidate>;

export const RoutedStep = z.object({
  task: z.string(),
  agent: z.string(),
  intent: z.string(),
  reason: z.string(),
  confidence: z.number(),
  alternatives: z.array(Candidate).optional().describe('Present when the step is unsure: its best guess, then others'),
});
export type RoutedStep = z.infer<typeof RoutedStep>;

export const Decision = z.object({
  outcome: z.enum(['route', 'plan', 'ambiguous', 'no-match']),
  complexity: z.enum(['simple', 'multi-intent', 'multi-step', 'ambiguous', 'conversational']),
  steps: z.array(RoutedStep),
  candidates: z.array(Candidate).describe('Best first, for the whole request'),
  constraints: z.array(z.string()),
  files: z.array(z.string()).optional().describe('Paths that the request names'),
  urls: z.array(z.string()).optional().describe('URLs that the request names'),
});
export type Decision = z.infer<typeof Decision>;

/** What the user agrees to by approving a step. */
export const Terms = z.object({
  permissions: z.enum(['read', 'edit', 'unrestricted']).describe('A program or function is unrestricted'),
  allow: z.array(z.string()),
  notice: z.string().optional().describe('Why the runner is granted less than the agent asks for'),
  edits: z.boolean().describe('Whether the agent is declared to change files'),
  confirm: z.boolean(),
  idempotent: z.boolean(),
  runner: z.string().optional().describe('The runner that would be tried first'),
  estimate: z.number().optional().describe('Dollars; absent when unknown'),
  unavailable: z.string().optional().describe('Why no runner could take the step now, and what to install'),
});
export type Terms = z.infer<typeof Terms>;

export const StepError = z.object({ kind: z.string(), message: z.string() });
export type StepError = z.infer<typeof StepError>;

export const Step = RoutedStep.extend({
  terms: Terms,
  status: z.enum(['pending', 'running', 'done', 'failed', 'skipped']),
  attempts: z.number(),
  output: z.string().optional(),
  source: z.string().optional(),
  cost: z.number().optional(),
  metadata: z.record(z.string(), z.unknown()).optional(),
  error: StepError.optional(),
  lastError: StepError.optional().describe('The failure that the current attempt was told of'),
  revision: z.number().optional().describe("The run's revision when the last attempt started"),
  startedAt: z.number().optional(),
  endedAt: z.number().optional(),
});
export type Step = z.infer<typeof Step>;

export const Status = z.enum([
  'awaiting-choice',
  'awaiting-approval',
  'running',
  'awaiting-recovery',
  'completed',
  'partial',
  'aborted',
  'rejected',
  'no-match',
]);
export type Status = z.infer<typeof Status>;

export const Mode = z.enum(['sequential', 'parallel', 'primary']);
export type Mode = z.infer<typeof Mode>;

export const AnswerName = z.enum(['approve', 'reject', 'edit', 'choose', 'retry', 'skip', 'abort', 'correct']);
export type AnswerName = z.infer<typeof AnswerName>;

export const Run = z.object({
  id: z.string(),
  revision: z.number(),
  session: z.string(),
  request: z.string(),
  status: Status,
  steps: z.array(Step),
  cost: z.number(),
  summary: z.string().optional().describe('Present once the run has ended'),
  answers: z.array(AnswerName).describe('What the run can take now'),
  modes: z.array(Mode).describe('How the plan may be approved now'),
  mode: Mode,
  candidates: z.array(Candidate),
  complexity: Decision.shape.complexity,
  constraints: z.array(z.string()),
  files: z.array(z.string()),
  budget: z.number().optional(),
  orphaned: z.boolean().optional().describe('The process that was running it died; resume picks it up'),
  cwd: z.string(),
  createdAt: z.number(),
  updatedAt: z.number(),
});
export type Run = z.infer<typeof Run>;

export const Plan = z.array(z.object({ agent: z.string().min(1), task: z.string().regex(/\S/, 'is empty') })).min(1);
export type Plan = z.infer<typeof Plan>;

export const SubmitOptions = z.object({
  session: z.string().min(1).optional(),
  agent: z.string().min(1).optional().describe('Send the whole request to this agent'),
  plan: Plan.optional().describe('Run these steps, as given, once approved'),
  files: z.array(z.string()).optional(),
  constraints: z.array(z.string()).optional(),
  context: z.string().optional().describe('Free text, such as the conversation so far'),
  yes: z.boolean().optional().describe('Approve the plan, unless a step is unsure'),
  parallel: z.boolean().optional().describe('Run the steps side by side'),
  onFailure: z.enum(['ask', 'abort', 'skip']).optional(),
  budget: z.number().min(0).optional().describe('Dollars'),
  key: z.string().min(1).optional().describe('A repeated submit with the same key gives the first run'),
});
export type SubmitOptions = z.infer<typeof SubmitOptions>;

export const AnswerOptions = z.object({
  revision: z.int().optional().describe('The revision that was shown; a stale one is refused'),
  agent: z.string().min(1).optional().describe('For choose and correct'),
  step: z.int().min(1).optional().describe('For choose and correct, counted from 1'),
  plan: Plan.optional().describe('For edit and approve: the steps that replace those not yet run'),
  mode: Mode.optional().describe('For approve'),
});
export type AnswerOptions = z.infer<typeof AnswerOptions>;
