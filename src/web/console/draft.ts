import { useState } from 'preact/hooks';
import type { Plan, Run, Step } from '../../../machines/values.ts';

export interface Row {
  /** Stays with the row when it moves, and so does the focus. */
  key: number;
  agent: string;
  task: string;
  /** The stored step that it was made from. */
  step?: Step;
}

export const planOf = (rows: Row[]): Plan => rows.map(({ agent, task }) => ({ agent, task }));

/**
 * The steps that are still to run, as the user is editing them. Until the first edit they follow the run. From then on
 * they stay as typed, tied to the revision that they were made from.
 */
export function useDraft(run: Run) {
  const [draft, setDraft] = useState<{ revision: number; rows: Row[] }>();
  const stored = run.steps
    .filter(({ status }) => status === 'pending')
    .map((step, key): Row => ({ key, agent: step.agent, task: step.task, step }));
  const { revision, rows } = draft ?? { revision: run.revision, rows: stored };
  return {
    rows,
    revision,
    edited: draft !== undefined,
    change: (next: Row[]) => setDraft({ revision, rows: next }),
    discard: () => setDraft(undefined),
    /** `sent` is now stored. What was typed while it was on its way is kept. */
    saved: (sent: Row[], as: Run) =>
      setDraft((now) => (now && now.rows !== sent ? { ...now, revision: as.revision } : undefined)),
  };
}
