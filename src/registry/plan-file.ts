import * as z from 'zod';
import { Plan } from '../../machines/values.ts';
import { checkPlanLength } from '../support/limits.ts';
import { Document } from './document.ts';

// Other keys are let through, so that the output of `route --json` or `show --json` serves as a plan.
const PlanFile = z.object({ steps: Plan });

/** Reads `steps: [{ agent, task }]`, or the list alone, from YAML or JSON. */
export function readPlanFile(file: string): Plan {
  const document = new Document(file);
  const { raw } = document;
  const listed = Array.isArray(raw) ? raw : (raw as { steps?: unknown }).steps;
  if (Array.isArray(listed)) checkPlanLength(listed.length);
  return listed === raw ? document.as(Plan) : document.as(PlanFile).steps;
}
