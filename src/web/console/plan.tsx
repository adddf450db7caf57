import { useRef, useState } from 'preact/hooks';
import type { Mode, Run } from '../../../machines/values.ts';
import { dollars, plural } from '../../support/text.ts';
import type { Picking } from './agent-picker.tsx';
import { planOf, type Row, useDraft } from './draft.ts';
import type { Answer } from './hooks.ts';
import { Icon, price } from './parts.tsx';
import { PlanStep } from './plan-step.tsx';
import { StepCard } from './step.tsx';

export interface RunProps {
  run: Run;
  answer: Answer;
  pick(picking: Picking): void;
}

const modeWords: Record<Mode, string> = { sequential: 'In order', parallel: 'Side by side', primary: 'Primary alone' };

function Modes({ modes, mode, onChange }: { modes: Mode[]; mode: Mode; onChange(mode: Mode): void }) {
  return (
    <div class="modes" role="radiogroup" aria-label="How to run the steps">
      {modes.map((offered) => (
        <label key={offered}>
          <input type="radio" name="mode" checked={offered === mode} onChange={() => onChange(offered)} />
          {modeWords[offered]}
        </label>
      ))}
    </div>
  );
}

function totalOf(rows: Row[]): string {
  const known = rows.flatMap(({ step }) => step?.terms.estimate ?? []);
  const sum = known.reduce((total, estimate) => total + estimate, 0);
  if (known.length === rows.length) return price(sum);
  return sum > 0 ? `${dollars(sum)} and some unknown` : price();
}

/** A plan that awaits approval, drawn as a chain that can be edited. */
export function PlanEditor(props: RunProps) {
  const { run, answer, pick } = props;
  const draft = useDraft(run);
  const { rows, revision, edited, change, discard } = draft;
  const [wanted, setMode] = useState(run.mode);
  const modes = rows.length > 1 ? run.modes : [];
  const mode = modes.includes(wanted) ? wanted : 'sequential';
  const primary = rows.find(({ agent }) => agent === run.candidates[0]?.agent) ?? rows[0];
  const toRun = mode === 'primary' && primary ? [primary] : rows;
  const ended = run.steps.flatMap((step, index) => (step.status === 'pending' ? [] : [{ step, number: index + 1 }]));

  const addButton = useRef<HTMLButtonElement>(null);
  const save = (next: Row[]) => draft.save(next, (plan) => answer('edit', { revision, plan }));

  /** A new agent is stored at once, so that what it may do is on the screen before it is approved. */
  function assign(index: number, row: Row, agent: string) {
    if (!edited && row.step?.alternatives) answer('choose', { revision, step: run.steps.indexOf(row.step) + 1, agent });
    else save(rows.toSpliced(index, 1, { key: row.key, task: row.task, agent }));
  }

  const add = () =>
    pick({
      title: 'Who takes the new step?',
      onPick: (agent) =>
        assign(rows.length, { key: Math.max(...rows.map(({ key }) => key)) + 1, agent, task: run.request }, agent),
    });

  function drop(index: number) {
    if (rows.length < 2) return;
    addButton.current?.focus({ preventScroll: true });
    change(rows.toSpliced(index, 1));
  }

  async function approve() {
    if (await answer('approve', { revision, mode, plan: edited ? planOf(rows) : undefined })) discard();
  }

  return (
    <section
      aria-label="Plan"
      onKeyDown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && approve()}
    >
      {revision !== run.revision && !draft.saving && (
        <p class="notice waiting" role="alert">
          The plan was changed elsewhere while you were editing. Discard your edits to see revision {run.revision}.
        </p>
      )}
      <ol class={`chain ${mode}`}>
        {ended.map((one) => (
          <StepCard key={`ended ${one.number}`} {...props} {...one} />
        ))}
        {rows.map((row, index) => (
          <PlanStep
            key={row.key}
            row={row}
            number={ended.length + index + 1}
            leftOut={!toRun.includes(row)}
            pick={pick}
            onTask={(task) => change(rows.with(index, { ...row, task }))}
            onAgent={(agent) => assign(index, row, agent)}
            onMove={(by) => change(rows.toSpliced(index, 1).toSpliced(index + by, 0, row))}
            onDrop={() => drop(index)}
            first={index === 0}
            last={index === rows.length - 1}
          />
        ))}
      </ol>
      <div class="under-chain">
        <button ref={addButton} type="button" class="plain" onClick={add}>
          <Icon name="plus" /> Add a step
        </button>
        {modes.length > 1 && <Modes modes={modes} mode={mode} onChange={setMode} />}
      </div>
      {mode === 'primary' && <p class="notice">{primary?.agent} alone gets the whole request.</p>}
      {mode === 'parallel' && <p class="notice">No step gets another's output. Each that edits gets a git branch.</p>}
      <footer class="actions">
        <button type="button" class="primary" aria-keyshortcuts="Control+Enter" onClick={approve}>
          <Icon name="check" /> {edited ? 'Approve as edited' : 'Approve'}
        </button>
        <button type="button" onClick={() => answer('reject')}>
          Reject
        </button>
        {edited && (
          <>
            <button type="button" class="plain" onClick={() => save(rows)}>
              Save edits
            </button>
            <button type="button" class="plain" onClick={discard}>
              Discard edits
            </button>
          </>
        )}
        <span class="figure total">
          {plural(toRun.length, 'step')} · {totalOf(toRun)}
        </span>
      </footer>
    </section>
  );
}
