/** Draws the run machine in Mermaid. `npm run diagram` puts the drawing into docs/architecture.md. */
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { AnyStateNode } from 'xstate';
import { runMachine } from '../machines/run.ts';

const idOf = (node: AnyStateNode) => node.key.replaceAll('-', '_');

function arrows(node: AnyStateNode): string[] {
  const labels = new Map<AnyStateNode, Set<string>>();
  for (const { eventType, guard, target } of [...[...node.transitions.values()].flat(), ...(node.always ?? [])]) {
    const to = target?.[0] ?? node;
    const otherwise = node.always?.length === 1 ? 'all stopped' : 'otherwise';
    const label = eventType || (typeof guard === 'string' ? guard.replace(':', ',') : otherwise);
    labels.set(to, (labels.get(to) ?? new Set<string>()).add(label));
  }
  const own = [...labels].map(([to, names]) => `${idOf(node)} --> ${idOf(to)}: ${[...names].join(' / ')}`);
  return [
    ...own,
    ...(node.type === 'final' ? [`${idOf(node)} --> [*]`] : []),
    ...Object.values(node.states).flatMap(arrows),
  ];
}

function outline(node: AnyStateNode): string[] {
  const children = Object.values(node.states).flatMap((child) => {
    if (child.type !== 'compound') return [`state "${child.key}" as ${idOf(child)}`];
    return [`state ${idOf(child)} {`, ...outline(child).map((line) => `  ${line}`), '}'];
  });
  return [...children, ...node.initial.target.map((first) => `[*] --> ${idOf(first)}`)];
}

export function diagram(): string {
  const lines = [...outline(runMachine.root), ...arrows(runMachine.root)];
  return ['```mermaid', 'stateDiagram-v2', ...lines.map((line) => `  ${line}`), '```'].join('\n');
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const page = new URL('../docs/architecture.md', import.meta.url);
  writeFileSync(page, readFileSync(page, 'utf8').replace(/```mermaid\n[^`]*```/, diagram));
}
