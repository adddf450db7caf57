import { useLayoutEffect, useRef } from 'preact/hooks';
import { percent } from '../../support/text.ts';
import type { Picking } from './agent-picker.tsx';
import type { Row } from './draft.ts';
import { Choices, clipped, Icon, TermsLine } from './parts.tsx';

interface Props {
  row: Row;
  number: number;
  first: boolean;
  last: boolean;
  /** The chosen mode would not run it. */
  leftOut: boolean;
  pick(picking: Picking): void;
  onTask(task: string): void;
  onAgent(agent: string): void;
  onMove(by: 1 | -1): void;
  onDrop(): void;
}

export function PlanStep({ row, number, first, last, leftOut, pick, onTask, onAgent, onMove, onDrop }: Props) {
  const { agent, task, step } = row;
  const moved = useRef<HTMLElement | null>(null);
  // An element that is moved in the page loses the focus.
  useLayoutEffect(() => {
    moved.current?.focus();
    moved.current = null;
  });

  const mover = (name: 'up' | 'down', by: 1 | -1, stuck: boolean) => (
    <button
      type="button"
      class="tool"
      aria-label={`Move step ${number} ${name}`}
      title={`Move ${name}`}
      aria-disabled={stuck}
      onClick={({ currentTarget }) => {
        if (stuck) return;
        moved.current = currentTarget;
        onMove(by);
      }}
    >
      <Icon name={name} />
    </button>
  );

  return (
    <li class={`step ${step?.alternatives ? 'unsure' : ''} ${leftOut ? 'left-out' : ''}`}>
      <span class="node">{number}</span>
      <div class="card">
        <header>
          <button
            type="button"
            class="agent select"
            aria-haspopup="dialog"
            aria-label={`Agent of step ${number}: ${agent}`}
            onClick={() => pick({ title: `Who takes step ${number}?`, onPick: onAgent })}
          >
            {agent} <Icon name="open" />
          </button>
          {step && (
            <span class="hint reason" title={clipped(step.reason)}>
              {percent(step.confidence)} · {clipped(step.reason)}
            </span>
          )}
          <span class="tools">
            {mover('up', -1, first)}
            {mover('down', 1, last)}
            <button
              type="button"
              class="tool"
              aria-label={`Drop step ${number}`}
              title="Drop"
              aria-disabled={first && last}
              onClick={onDrop}
            >
              <Icon name="cross" />
            </button>
          </span>
        </header>
        <textarea
          rows={1}
          aria-label={`Task of step ${number}`}
          value={task}
          onInput={({ currentTarget }) => onTask(currentTarget.value)}
        />
        {step?.alternatives && (
          <div class="doubt">
            <p>Unsure. Pick one, or approve the best guess.</p>
            <Choices label={`Agents for step ${number}`} candidates={step.alternatives} onPick={onAgent} />
          </div>
        )}
        {step && <TermsLine terms={step.terms} />}
      </div>
    </li>
  );
}
