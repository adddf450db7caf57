/** Keeps a finished step's output from being lost when the run cannot hold it. */
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Handoff, StepResult } from '../../machines/work.ts';

const MiB = 1024 * 1024;

/** Puts the output in a file of its own, away from the store, and gives a sentence that says where it is. */
export function rescue(step: number, output: string | undefined): string {
  if (!output) return '';
  try {
    const file = join(mkdtempSync(join(tmpdir(), 'routeslip-')), `step-${step}.txt`);
    writeFileSync(file, output);
    return `Its output is in ${file}`;
  } catch {
    return `Its output could not be saved either. It ended:\n${output.slice(-2000)}`;
  }
}

/** A run holds all its outputs in memory, and a face needs as much again to show them. */
export function withinHeap({ step, outputs }: Handoff, result: StepResult): StepResult {
  const size = result.output?.length ?? 0;
  if (size < MiB) return result;
  const room = process.getBuiltinModule('node:v8').getHeapStatistics().heap_size_limit / 3;
  if (outputs.reduce((sum, { text }) => sum + text.length, size) <= room) return result;
  const limit = `the limit of ${Math.floor(room / MiB)} MiB, a third of Node's heap`;
  const message = `The step ran, but this run's outputs together would pass ${limit}. ${rescue(step, result.output)}`;
  return { ...result, output: undefined, error: { kind: 'limit', message } };
}
