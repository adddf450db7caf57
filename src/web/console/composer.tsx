import { useRef, useState } from 'preact/hooks';
import type { Decision, Run } from '../../../machines/values.ts';
import { oneLine, plural } from '../../support/text.ts';
import { show } from './address.ts';
import { post } from './api.ts';
import { useAction, useLoaded } from './hooks.ts';
import { Alert, Icon, Score } from './parts.tsx';
import { keep } from './runs.ts';

const pauseMilliseconds = 120;

function verdictOf({ outcome, steps }: Decision): string {
  if (outcome === 'route') return `Goes to ${steps[0]?.agent}.`;
  if (outcome === 'plan') return `A plan of ${plural(steps.length, 'step')}, for you to approve.`;
  return outcome === 'ambiguous' ? 'Not sure yet. You would be asked to choose.' : 'No agent fits this yet.';
}

function Preview({ decision }: { decision: Decision }) {
  return (
    <div class="preview">
      <div>
        <p class="verdict" role="status">
          {verdictOf(decision)}
        </p>
        {decision.outcome === 'plan' ? (
          <ol class="outline">
            {decision.steps.slice(0, 8).map(({ agent, task }, index) => (
              <li key={index}>
                <span class="agent">{agent}</span> <span class="hint">{oneLine(task, 60)}</span>
              </li>
            ))}
          </ol>
        ) : (
          <p class="hint">{oneLine(decision.steps[0]?.reason ?? '')}</p>
        )}
      </div>
      <ul aria-label="Candidates">
        {decision.candidates.slice(0, 5).map((candidate) => (
          <li key={candidate.agent} class="score">
            <Score {...candidate} />
          </li>
        ))}
      </ul>
    </div>
  );
}

/** The box for a new task, which shows who would get it as it is typed. */
export function Composer() {
  const [request, setRequest] = useState('');
  // One key for each wording, so that sending again after a lost reply starts nothing twice.
  const key = useRef('');
  const { error, perform } = useAction();
  const typed = request.trim() !== '';
  const preview = useLoaded(
    async (signal) => (typed ? post<Decision>('route', { request, arbiter: false }, signal) : undefined),
    [request],
    typed ? pauseMilliseconds : 0,
  );

  async function submit(event: Event) {
    event.preventDefault();
    const run = typed && (await perform(() => post<Run>('runs', { request, key: key.current })));
    if (!run) return;
    setRequest((now) => (now === request ? '' : now));
    show(run.id);
    keep([run]);
  }

  return (
    <form class="composer" onSubmit={submit}>
      <div class="entry">
        <textarea
          id="composer"
          rows={1}
          aria-label="New task"
          placeholder="What should be done?"
          value={request}
          onInput={({ currentTarget }) => {
            key.current = crypto.randomUUID();
            setRequest(currentTarget.value);
          }}
          onKeyDown={(event) => event.key === 'Enter' && !event.shiftKey && !event.isComposing && submit(event)}
        />
        <button type="submit" class={typed ? 'primary' : undefined} aria-disabled={!typed}>
          Send <Icon name="next" />
        </button>
      </div>
      {typed && preview.value && <Preview decision={preview.value} />}
      <Alert>{error ?? preview.error}</Alert>
    </form>
  );
}
