import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { AnswerName, Run } from '../../../machines/values.ts';
import { dollars } from '../../support/text.ts';
import { AgentPicker, type Picking } from './agent-picker.tsx';
import { useAnswer } from './hooks.ts';
import { Alert, Choices, clipped, Facts, Icon, StatusBadge } from './parts.tsx';
import { PlanEditor, type RunProps } from './plan.tsx';
import { StepCard } from './step.tsx';
import { TextBlock } from './step-text.tsx';

const buttons: [AnswerName, string][] = [
  ['retry', 'Retry'],
  ['skip', 'Skip'],
  ['reject', 'Reject'],
  ['abort', 'Abort'],
];

function Actions({ run, answer }: RunProps) {
  const offered = buttons.filter(([name]) => run.answers.includes(name));
  if (offered.length === 0) return null;
  const failed = run.steps.findIndex(({ status }) => status === 'failed') + 1;
  return (
    <footer class="actions">
      {run.orphaned && (
        <button type="button" class="primary" onClick={() => answer('resume')}>
          Resume
        </button>
      )}
      {offered.map(([name, words]) => (
        <button key={name} type="button" class={name === 'retry' ? 'primary' : name} onClick={() => answer(name)}>
          {words}
        </button>
      ))}
      {run.answers.includes('retry') && (
        <span class="hint total">Step {failed} failed. Nothing runs until you answer.</span>
      )}
    </footer>
  );
}

function Choice({ run, answer, pick }: RunProps) {
  const unfit = run.status === 'no-match';
  const onPick = (agent: string) => answer('choose', { agent });
  return (
    <section class="card question">
      <h3>{unfit ? 'No agent fits this request' : 'Which agent should take this?'}</h3>
      {unfit ? (
        <p class="hint">Send it again in other words, or pick an agent yourself.</p>
      ) : (
        <Choices label="Best candidates" candidates={run.steps[0]?.alternatives ?? run.candidates} onPick={onPick} />
      )}
      <button type="button" aria-haspopup="dialog" onClick={() => pick({ title: 'Who takes this?', onPick })}>
        Pick from all agents
      </button>
    </section>
  );
}

function Body(props: RunProps) {
  const { run } = props;
  if (run.answers.includes('approve')) return <PlanEditor {...props} />;
  return (
    <>
      {run.answers.includes('choose') ? (
        <Choice {...props} />
      ) : (
        <ol class={`chain ${run.mode}`}>
          {run.steps.map((step, index) => (
            <StepCard key={index} {...props} step={step} number={index + 1} />
          ))}
        </ol>
      )}
      {run.summary && run.steps.length > 1 && <TextBlock label="Summary" text={run.summary} />}
      <Actions {...props} />
    </>
  );
}

const Given = ({ name, values }: { name: string; values: string[] }) =>
  values.length > 0 ? (
    <p class="given">
      <strong>{name}</strong> {clipped(values.join(' · '))}
    </p>
  ) : null;

export function RunView({ run }: { run: Run }) {
  const { answer, error } = useAnswer(run);
  const [picking, pick] = useState<Picking>();
  const heading = useRef<HTMLHeadingElement>(null);

  // When the control in use goes away with the state that offered it, the keyboard carries on from the heading.
  useLayoutEffect(() => {
    if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
  }, [run.status]);

  return (
    <article class="run">
      <header>
        <a class="back" href="#all">
          <Icon name="back" /> All runs
        </a>
        <h2 ref={heading} tabIndex={-1} class={run.request.length > 160 ? 'long' : undefined}>
          {clipped(run.request)}
        </h2>
        <Facts>
          <li aria-live="polite">
            <StatusBadge run={run} />
          </li>
          <li class="code">{run.id}</li>
          <li class={run.revision > 1 ? 'revised' : undefined}>revision {run.revision}</li>
          <li>{new Date(run.createdAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })}</li>
          {run.cost > 0 && <li>{dollars(run.cost)} spent</li>}
          {run.budget !== undefined && <li>{dollars(run.budget)} budget</li>}
          <li title={run.cwd}>in {clipped(run.cwd.split(/[\\/]/).at(-1) || run.cwd)}</li>
        </Facts>
        <Given name="Constraints" values={run.constraints} />
        <Given name="Files" values={run.files} />
      </header>
      <Body run={run} answer={answer} pick={pick} />
      <div class="refusal">
        <Alert>{error}</Alert>
      </div>
      {picking && <AgentPicker {...picking} onClose={() => pick(undefined)} />}
    </article>
  );
}
