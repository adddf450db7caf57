import type { Run } from '../../../machines/values.ts';
import { oneLine } from '../../support/text.ts';
import { linkTo, openRun } from './address.ts';
import { useCell } from './cell.ts';
import { useNow } from './hooks.ts';
import { StatusBadge } from './parts.tsx';
import { groups, runs, runsIn } from './runs.ts';

const ages = new Intl.RelativeTimeFormat('en', { style: 'narrow' });

function ago(milliseconds: number): string {
  const minutes = Math.floor(milliseconds / 60_000);
  if (minutes < 1) return 'now';
  if (minutes < 60) return ages.format(-minutes, 'minute');
  return minutes < 1440
    ? ages.format(-Math.floor(minutes / 60), 'hour')
    : ages.format(-Math.floor(minutes / 1440), 'day');
}

function Row({ run, now, open }: { run: Run; now: number; open: boolean }) {
  return (
    <a href={linkTo(run.id)} aria-current={open}>
      <span class="request">{oneLine(run.request, 120)}</span>
      <StatusBadge run={run} />
      <span class="pips" aria-hidden="true">
        {run.steps.slice(0, 10).map(({ status }, index) => (
          <i key={index} class={status} />
        ))}
      </span>
      <span class="figure">{ago(now - run.createdAt)}</span>
    </a>
  );
}

export function Sidebar() {
  const all = useCell(runs);
  const open = useCell(openRun);
  const now = useNow(30_000);
  // One flat list, so that a link keeps the focus when its run moves to another group.
  const rows = groups.flatMap((group, index) => {
    const members = runsIn(all, group);
    if (index > 0 && members.length === 0) return [];
    return [
      <h2 key={group.title}>
        {group.title}{' '}
        <span class={index === 0 && members.length > 0 ? 'count due' : 'count'}>
          {members.length >= group.limit ? `${group.limit}+` : members.length}
        </span>
      </h2>,
      members.length === 0 && (
        <p key="empty" class="hint">
          Nothing waits for you.
        </p>
      ),
      ...members.map((run) => <Row key={run.id} run={run} now={now} open={run.id === open} />),
    ];
  });
  return <nav aria-label="Runs">{rows}</nav>;
}
