import type { Plan, Run, Step } from '../../../machines/values.ts';
import { Cell, useCell } from './cell.ts';

export interface Row {
  /** Stays with the row when it moves, and so does the focus. */
  key: number;
  agent: string;
  task: string;
  /** The stored step that it was made from. */
  step?: Step;
}

interface Draft {
  /** The revision that the rows were made from. */
  revision: number;
  rows: Row[];
  edited: boolean;
  saving?: boolean;
}

/** By run, so that edits outlive a look at another one. */
const drafts = new Cell<ReadonlyMap<string, Draft>>(new Map());

export const planOf = (rows: Row[]): Plan => rows.map(({ agent, task }) => ({ agent, task }));

const pendingSteps = ({ steps }: Run) => steps.filter(({ status }) => status === 'pending');

function draftOf(run: Run): Draft {
  const kept = drafts.value.get(run.id);
  if (kept && (kept.edited || kept.revision === run.revision)) return kept;
  const rows = pendingSteps(run).map((step, key) => ({ key, agent: step.agent, task: step.task, step }));
  return { revision: run.revision, rows, edited: false };
}

/** The steps that are still to run. They follow the run until the user edits them, and then stay as typed. */
export function useDraft(run: Run) {
  useCell(drafts);

  function update(changes: Partial<Draft>) {
    drafts.value = new Map(drafts.value).set(run.id, { ...draftOf(run), ...changes });
  }

  function discard() {
    drafts.value = new Map([...drafts.value].filter(([id]) => id !== run.id));
  }

  /** What is typed while `sent` is on its way is kept, as a further edit. */
  async function save(sent: Row[], store: (plan: Plan) => Promise<Run | undefined>) {
    update({ rows: sent, edited: true, saving: true });
    const stored = await store(planOf(sent));
    if (!stored) return update({ saving: false });
    const steps = pendingSteps(stored);
    // The server leaves out a step that has already run.
    if (steps.length !== sent.length) return discard();
    const typed = draftOf(run).rows;
    const rows = typed.map((row) => ({ ...row, step: steps[sent.findIndex(({ key }) => key === row.key)] }));
    update({ revision: stored.revision, rows, edited: typed !== sent, saving: false });
  }

  return { ...draftOf(run), change: (rows: Row[]) => update({ rows, edited: true }), discard, save };
}
