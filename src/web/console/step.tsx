import { useState } from 'preact/hooks';
import type { Run, Step } from '../../../machines/values.ts';
import { dollars, duration, safe } from '../../support/text.ts';
import { useNow } from './hooks.ts';
import { clipped, Facts, Icon, TermsLine } from './parts.tsx';
import type { RunProps } from './plan.tsx';
import { LiveOutput, StoredText } from './step-text.tsx';

type Pane = 'output' | 'packet' | 'none';

/** In a longer chain, finished steps stay folded until they are asked for. */
const stepsUnfolded = 6;
const marks = { done: 'check', failed: 'cross', skipped: 'skip', pending: undefined, running: undefined } as const;

const Clock = ({ since }: { since: number }) => <>{duration(Math.max(0, useNow(100) - since))}</>;

function Outcome({ run, step }: { run: Run; step: Step }) {
  const { status, startedAt, endedAt, source, cost, attempts } = step;
  const idle = run.summary ? 'not run' : 'waiting';
  return (
    <Facts>
      <li class="state">{status === 'pending' ? idle : status}</li>
      {startedAt && status === 'running' && !run.orphaned && (
        <li>
          <Clock since={startedAt} />
        </li>
      )}
      {startedAt && endedAt && <li>{duration(endedAt - startedAt)}</li>}
      {cost !== undefined && <li>{cost > 0 ? dollars(cost) : 'free'}</li>}
      {source && <li>via {clipped(source, 80)}</li>}
      {attempts > 1 && <li>{attempts} attempts</li>}
    </Facts>
  );
}

function effectOfCorrecting(run: Run, { status }: Step): string {
  if (run.summary || status === 'done' || status === 'skipped') return 'A new run does this step again, on its own.';
  const again =
    run.steps.length > 1 ? 'The plan then needs your approval again.' : 'It goes to the agent that you pick.';
  return status === 'running' ? `This step is cancelled. ${again}` : again;
}

/** A step that can no longer be edited: what it is doing or did, with its output and packet. */
export function StepCard({ run, step, number, answer, pick }: RunProps & { step: Step; number: number }) {
  const { status, error } = step;
  const [chosen, setPane] = useState<Pane>();
  const unfolded =
    status === 'running' || (status === 'done' && (run.steps.length <= stepsUnfolded || number === run.steps.length));
  const pane = chosen ?? (unfolded ? 'output' : 'none');
  const mark = marks[status];

  const toggle = (name: Pane, words: string) => (
    <button
      type="button"
      class="plain"
      aria-expanded={pane === name}
      onClick={() => setPane(pane === name ? 'none' : name)}
    >
      {words}
    </button>
  );

  const correct = () =>
    pick({
      title: `Who should have had step ${number}?`,
      effect: `${effectOfCorrecting(run, step)} Similar requests in this session will follow.`,
      onPick: (agent) => answer('correct', { step: number, agent }),
    });

  return (
    <li class={`step ${status}`} aria-label={`Step ${number}`}>
      <span class="node">{mark ? <Icon name={mark} /> : number}</span>
      <div class="card">
        <header>
          <h3 class="agent" title={clipped(step.reason)}>
            {step.agent}
          </h3>
          <Outcome run={run} step={step} />
        </header>
        <p class="task">{clipped(step.task)}</p>
        {status === 'pending' && !run.summary && <TermsLine terms={step.terms} />}
        {error && (
          <p class="notice bad">
            <strong>{error.kind}:</strong> {safe(error.message.slice(-5000)).trim()}
          </p>
        )}
        {typeof step.metadata?.notice === 'string' && <p class="notice waiting">{clipped(step.metadata.notice)}</p>}
        <div class="panes">
          {status !== 'pending' && toggle('output', 'Output')}
          {toggle('packet', 'Packet')}
          <button type="button" class="plain wrong" aria-haspopup="dialog" onClick={correct}>
            Wrong agent
          </button>
        </div>
        {pane === 'output' && status === 'running' ? (
          <LiveOutput run={run.id} number={number} />
        ) : (
          pane !== 'none' && (
            <StoredText
              key={pane}
              run={run.id}
              number={number}
              kind={pane}
              version={`${run.revision} ${status} ${step.attempts}`}
            />
          )
        )}
      </div>
    </li>
  );
}
