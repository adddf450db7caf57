/** How routing's results read. Each function gives lines that are safe to show. */
import type { Candidate, Decision, RoutedStep } from '../../../machines/values.ts';
import type { Catalog } from '../../routing/catalog-types.ts';
import { columns, oneLine, percent } from '../../support/text.ts';
import type { Style } from '../style.ts';

export interface Look {
  style: Style;
  /** Whether to say why an agent was chosen. Which one is always said. */
  reasons: boolean;
}

export interface Explanation {
  task: string;
  candidates: { agent: string; score: number; confidence: number; scorers: Record<string, number> }[];
}

export const OPTIONS_SHOWN = 3;
export const AGENTS_SHOWN = 20;

export const agentName = (name: string, { style }: Look): string => style.bold(style.cyan(oneLine(name)));

export const because = (reason: string | undefined, look: Look): string =>
  look.reasons && reason ? look.style.dim(oneLine(reason, 300)) : '';

/** A numbered step, with `details` beneath it. */
export function stepLines(step: RoutedStep, number: number, look: Look, details: string[] = []): string[] {
  const others = step.alternatives?.filter(({ agent }) => agent !== step.agent).map(({ agent }) => oneLine(agent));
  const doubt = others
    ? look.style.yellow(`unsure${others.length ? `; could also be ${others.join(' or ')}` : ''}`)
    : '';
  const label = `  ${number}. `;
  const beneath = [because(step.reason, look), doubt, ...details].filter(Boolean);
  const margin = ' '.repeat(label.length);
  return [
    `${label}${agentName(step.agent, look)}  ${oneLine(step.task, 500)}`,
    ...beneath.map((line) => margin + line.replaceAll('\n', `\n${margin}`)),
  ];
}

export function optionLines(options: Candidate[], look: Look): string[] {
  return columns(
    options.map(({ agent, confidence, reason }, at) => [
      `  ${at + 1}. ${agentName(agent, look)}`,
      percent(confidence).padStart(4),
      because(reason, look),
    ]),
  );
}

/** The first agents, numbered in the catalog's order. */
export function agentLines(catalog: Catalog, look: Look): string[] {
  const { names } = catalog;
  if (names.length === 0) return ['There are no agents. `routeslip init` writes an agents.yaml to start from.'];
  const rows = names
    .slice(0, AGENTS_SHOWN)
    .map((name, at) => [
      `${String(at + 1).padStart(3)}. ${agentName(name, look)}`,
      oneLine(catalog.agent(name)?.description ?? '', 72),
    ]);
  const rest = names.length - rows.length;
  return [...columns(rows), ...(rest > 0 ? [`     and ${rest} more: see \`routeslip agents\``] : [])];
}

export const noMatchLines = (catalog: Catalog | undefined, look: Look): string[] => [
  look.style.bold('No agent fits this request.'),
  ...(catalog ? agentLines(catalog, look) : []),
];

export function decisionLines(decision: Decision, catalog: Catalog, look: Look): string[] {
  const { outcome, steps, candidates, constraints } = decision;
  const { bold } = look.style;
  if (outcome === 'no-match') return noMatchLines(catalog, look);
  const [first] = steps;
  const lines = {
    route: () =>
      steps.map((step) =>
        `→ ${agentName(step.agent, look)} (${percent(step.confidence)})  ${because(step.reason, look)}`.trimEnd(),
      ),
    plan: () => [
      bold(`A plan of ${steps.length} steps:`),
      ...steps.flatMap((step, at) => stepLines(step, at + 1, look)),
    ],
    ambiguous: () => [
      bold('Not sure. It could go to:'),
      ...optionLines((first?.alternatives ?? candidates).slice(0, OPTIONS_SHOWN), look),
    ],
  }[outcome]();
  return [...lines, ...constraintLines(constraints)];
}

export const constraintLines = (constraints: string[]): string[] =>
  constraints.map((constraint) => `  Constraint: ${oneLine(constraint)}`);

export function explanationLines({ task, candidates }: Explanation, look: Look): string[] {
  const heading = look.style.bold(`Scores for "${oneLine(task, 70)}":`);
  if (candidates.length === 0) return ['', heading, '  No scorer found anything.'];
  const names = [...new Set(candidates.flatMap(({ scorers }) => Object.keys(scorers)))];
  const rows = candidates.map(({ agent, score, confidence, scorers }) => [
    `  ${oneLine(agent)}`,
    percent(confidence),
    ...[score, ...names.map((name) => scorers[name] ?? 0)].map((value) => value.toFixed(3)),
  ]);
  return ['', heading, ...columns([['  agent', 'confidence', 'score', ...names].map(look.style.dim), ...rows])];
}
