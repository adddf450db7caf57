import type { ComponentChildren } from 'preact';
import type { Candidate, Run, Status, Terms } from '../../../machines/values.ts';
import { dollars, percent, safe } from '../../support/text.ts';

const strokes = {
  check: 'M3.5 8.5l3 3 6-7',
  cross: 'M4 4l8 8M12 4l-8 8',
  skip: 'M4 4l4 4-4 4M9 4l4 4-4 4',
  up: 'M8 13V3M4 7l4-4 4 4',
  down: 'M8 3v10M4 9l4 4 4-4',
  back: 'M13 8H3M7 4L3 8l4 4',
  next: 'M3 8h10M9 4l4 4-4 4',
  open: 'M4.5 6.5L8 10l3.5-3.5',
  plus: 'M8 3v10M3 8h10',
};

export const Icon = ({ name }: { name: keyof typeof strokes }) => (
  <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
    <path d={strokes[name]} />
  </svg>
);

/** Others' text, cut to what a page can lay out at once, and unable to reorder what surrounds it. */
export const clipped = (text: string, length = 2000): string =>
  safe(text.slice(0, length)) + (text.length > length ? '…' : '');

const statusWords: Record<Status, [words: string, tone: string]> = {
  'awaiting-choice': ['Needs a choice', 'waiting'],
  'awaiting-approval': ['Needs approval', 'waiting'],
  'awaiting-recovery': ['Step failed', 'bad'],
  running: ['Running', 'active'],
  completed: ['Completed', 'good'],
  partial: ['Partly done', 'waiting'],
  aborted: ['Aborted', 'quiet'],
  rejected: ['Rejected', 'quiet'],
  'no-match': ['No agent fits', 'quiet'],
};

export function StatusBadge({ run }: { run: Run }) {
  const queued = run.status === 'running' && !run.steps.some(({ status }) => status === 'running');
  const [words, tone] = run.orphaned ? ['Process died', 'bad'] : queued ? ['Queued', 'quiet'] : statusWords[run.status];
  return <span class={`badge ${tone}`}>{words}</span>;
}

export const Alert = ({ children }: { children?: string }) =>
  children ? (
    <p class="notice bad" role="alert">
      {clipped(children)}
    </p>
  ) : null;

export const Score = ({ agent, confidence }: Candidate) => (
  <>
    <span class="agent">{agent}</span>
    <meter value={confidence} aria-hidden="true" />
    <span class="figure">{percent(confidence)}</span>
  </>
);

export function Choices(props: { label: string; candidates: Candidate[]; onPick(agent: string): void }) {
  return (
    <ul class="choices" aria-label={props.label}>
      {props.candidates.slice(0, 4).map((candidate) => (
        <li key={candidate.agent}>
          <button type="button" class="score" title={candidate.reason} onClick={() => props.onPick(candidate.agent)}>
            <Score {...candidate} />
          </button>
        </li>
      ))}
    </ul>
  );
}

export const price = (estimate?: number): string =>
  estimate === undefined ? 'cost unknown' : estimate > 0 ? `about ${dollars(estimate)}` : 'free';

const powers = { read: 'Reads files', edit: 'Edits files', unrestricted: 'Runs with all your rights' };

/** What a step may do and what it should cost. */
export function TermsLine({ terms }: { terms: Terms }) {
  return (
    <>
      <Facts>
        <li class={`tag ${terms.permissions}`}>{powers[terms.permissions]}</li>
        {terms.allow.length > 0 && <li class="tag edit">May use {clipped(terms.allow.join(', '), 100_000)}</li>}
        {terms.runner && <li>via {clipped(terms.runner)}</li>}
        <li>{price(terms.estimate)}</li>
      </Facts>
      {terms.notice && <p class="notice waiting">{clipped(terms.notice)}</p>}
      {terms.unavailable && <p class="notice bad">{clipped(terms.unavailable)}</p>}
    </>
  );
}

export const Facts = ({ children }: { children: ComponentChildren }) => <ul class="facts">{children}</ul>;
