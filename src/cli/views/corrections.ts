import type { Correction } from '../../../machines/work.ts';
import { columns, oneLine } from '../../support/text.ts';
import type { Style } from '../style.ts';

export function correctionLines(all: Correction[], style: Style): string[] {
  if (all.length === 0) return ['This session has no corrections.'];
  const rows = all.map(({ id, agent, from = '', request }) => [
    `${id}`,
    oneLine(agent),
    oneLine(from),
    oneLine(request, 70),
  ]);
  return columns([['ID', 'AGENT', 'INSTEAD OF', 'REQUEST'].map(style.dim), ...rows]);
}

export const undoneLine = ({ request, agent }: Correction): string =>
  `Forgot that "${oneLine(request, 60)}" goes to ${oneLine(agent)}.`;
