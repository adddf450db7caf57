import type * as z from 'zod';
import type { Run } from '../../../machines/values.ts';
import type { Coordinator, Skim } from '../../runs/api.ts';
import type { Attachment } from './attachment.ts';
import { type Page, shownRun } from './excerpts.ts';
import type { Watch } from './following.ts';
import { runText } from './texts.ts';

/** A value, and the same in words. */
export interface Reply {
  value: Record<string, unknown>;
  text: string;
}

/** One call of a tool, as its host serves it. */
export interface Call {
  coordinator: Coordinator;
  attachment: Attachment;
  watch: Watch;
}

interface Described<Input extends z.ZodObject> {
  name: string;
  title: string;
  description: string;
  input: Input;
  output: z.ZodObject;
}

/** It changes nothing, and never asks. */
export interface LookingTool<Input extends z.ZodObject = z.ZodObject> extends Described<Input> {
  look(input: z.output<Input>, call: Call): Promise<Reply>;
}

/** It may set agents to work. `act` resolves once its input is stored; the host then follows the run and asks. */
export interface ActingTool<Input extends z.ZodObject = z.ZodObject> extends Described<Input> {
  act(input: z.output<Input>, call: Call): Promise<Run>;
}

export type Tool = LookingTool | ActingTool;

/** These two only infer the type of a tool's input. */
export const looking = <Input extends z.ZodObject>(tool: LookingTool<Input>): LookingTool<Input> => tool;
export const acting = <Input extends z.ZodObject>(tool: ActingTool<Input>): ActingTool<Input> => tool;

export function runReply(run: Run, attachment: Attachment, page?: Page, outputs?: Skim['outputs']): Reply {
  const value = shownRun(run, page, outputs);
  attachment.show(run);
  return { value, text: runText(value) };
}
