import type { Run, Step } from '../../machines/values.ts';
import { oneLine, safe } from '../support/text.ts';
import { print, stdout } from './output.ts';
import { style } from './style.ts';

/** A file or pipe gets the text exactly, ending in a line break; a terminal gets it made safe. */
export function printVerbatim(text: string): void {
  stdout().write(stdout().isTTY ? safe(text) : text);
  if (!text.endsWith('\n')) print();
}

/** A finished step's output, under a heading in a chain. */
export function printOutput(run: Run, step: Step): void {
  if (step.status !== 'done' || !step.output) return;
  const chain = run.steps.length > 1;
  if (chain) print(style.bold(`── ${run.steps.indexOf(step) + 1}. ${oneLine(step.agent)} ──`));
  printVerbatim(step.output);
  if (chain) print();
}
