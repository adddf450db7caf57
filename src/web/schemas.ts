/** What the HTTP API adds to the values of machines/values.ts. */
import * as z from 'zod';
import { AnswerOptions, Status, SubmitOptions } from '../../machines/values.ts';

// Bodies are strict: a misspelt `budget` or `revision` would otherwise lift the very limit that it was meant to set.
const request = z.string().describe('What should be done. It is always a new task, never an answer');
export const Submission = z.strictObject({ request, ...SubmitOptions.shape });
export const Question = z.strictObject({
  request,
  ...SubmitOptions.pick({ session: true, files: true, agent: true }).shape,
  arbiter: z.boolean().optional().describe('With false, no language model is asked, so the call is free'),
});
export const AnswerBody = z.strictObject(AnswerOptions.shape);

const count = z.coerce.number().int().min(1);
const outputs = z.stringbool().default(true).describe("With false, the steps' outputs are left out");

export const NoParameters = z.object({});
export const RunParameters = z.object({ id: z.string(), outputs });
export const StepParameters = z.object({
  id: z.string(),
  step: count.describe('Counted from 1'),
  limit: count.optional().describe('Give at most this many characters. The Full-Length header counts them all'),
});
export const RunsParameters = z.object({
  session: z.string().min(1).optional(),
  status: z
    .string()
    .transform((list) => list.split(','))
    .pipe(z.array(Status))
    .optional()
    .describe('One status, or several with commas between'),
  limit: count.default(100),
});
export const AgentsParameters = z.object({
  text: z.string().optional().describe('Words that the name, description or capabilities must hold'),
});

export const Listing = z.object({
  agents: z.array(
    z.looseObject({
      name: z.string(),
      description: z.string(),
      kind: z.string(),
      capabilities: z.array(z.string()),
      file: z.string().optional(),
    }),
  ),
  problems: z.array(z.object({ file: z.string(), message: z.string() })),
});
export type Listing = z.infer<typeof Listing>;

export const Failure = z.object({ error: z.object({ code: z.string(), message: z.string() }) });
export type Failure = z.infer<typeof Failure>;

export const OutputPiece = z.object({
  run: z.string(),
  step: z.int(),
  offset: z.int().describe('How many characters this attempt wrote before `text`'),
  text: z.string(),
});
export type OutputPiece = z.infer<typeof OutputPiece>;
