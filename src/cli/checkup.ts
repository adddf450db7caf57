import { type Diagnosis, diagnose } from '../dispatch/diagnose.ts';
import type { Place } from '../registry/place.ts';
import type { Problem } from '../registry/registry.ts';
import { isTrusted } from '../registry/trust.ts';
import { openCatalog } from '../routing/catalog.ts';
import type { Catalog } from '../routing/catalog-types.ts';
import { type ModelStatus, modelStatus } from '../routing/meaning/pull.ts';
import { RouteslipError } from '../support/errors.ts';
import { indented, oneLine, percent, plural, safe } from '../support/text.ts';
import { statusLines } from './pulling.ts';
import { style } from './style.ts';

const NAMES_SHOWN = 10;

type Finding = Omit<Problem, 'kind'> & { kind: Problem['kind'] | 'conflict' | 'overlap' };

/** What `doctor` reports. */
export interface Checkup {
  agentsFile: string;
  trusted: boolean;
  model: ModelStatus;
  agents: ({ name: string } & Diagnosis)[];
  problems: Finding[];
}

/** An agents file that cannot be loaded is a finding like any other. */
export async function checkUp(place: Place): Promise<Checkup> {
  const { agentsFile } = place;
  const model = await modelStatus(place.state);
  let catalog: Catalog;
  try {
    catalog = await openCatalog(place);
  } catch (error) {
    if (!(error instanceof RouteslipError)) throw error;
    const fix = 'Correct that. Nothing can be routed until then.';
    return {
      agentsFile,
      trusted: false,
      model,
      agents: [],
      problems: [{ kind: 'broken', file: agentsFile, message: error.message, fix }],
    };
  }
  return {
    agentsFile,
    trusted: isTrusted(place, catalog.runnable),
    model,
    agents: catalog.agents().map((agent) => ({ name: agent.name, ...diagnose(agent, place) })),
    problems: [...catalog.problems(), ...(await rivalries(catalog, agentsFile))],
  };
}

async function rivalries(catalog: Catalog, agentsFile: string): Promise<Finding[]> {
  const fileOf = (name: string) => catalog.agent(name)?.file ?? agentsFile;
  const conflicts = (await catalog.calibration())
    .filter(({ status }) => status === 'conflict')
    .map(
      ({ agent, rival, fix }): Finding => ({
        kind: 'conflict',
        file: fileOf(agent),
        message: `The examples of ${agent} cannot be told from ${rival ? `those of ${rival}` : 'its counter-examples'}, so it is never chosen unasked.`,
        fix: fix ?? 'Reword its examples.',
      }),
    );
  const overlaps = (await catalog.overlaps()).map(
    ({ agents: [one, other], likeness }): Finding => ({
      kind: 'overlap',
      file: fileOf(one),
      message: `${one} and ${other} overlap: their words are ${percent(likeness)} alike.`,
      fix: 'Say in each description what sets it apart, or name the one that you prefer in priorityOrder.',
    }),
  );
  return [...conflicts, ...overlaps];
}

export function describeCheckup({ agentsFile, trusted, model, agents, problems }: Checkup): string[] {
  const stranded = agents.filter(({ unavailable }) => unavailable).length;
  return [
    `${style.bold('Agents file')} ${oneLine(agentsFile, 1000)}`,
    `${style.bold('Trust')} ${trusted ? 'given' : 'not given. Run `routeslip trust` before dispatching'}`,
    `${style.bold('Model')} ${statusLines(model).join(' ')}`,
    '',
    ...runnerLines(agents),
    ...problems.flatMap(({ kind, file, message, fix }) => [
      `${style.yellow(kind)} ${oneLine(file, 1000)}`,
      indented(`${message}\nFix: ${fix}`, '  '),
      '',
    ]),
    `${plural(agents.length, 'agent')}, ${stranded} with no runner ready; ${plural(problems.length, 'problem')}.`,
  ];
}

/** Agents that stand alike share a paragraph, since hundreds may wait on one missing program. */
function runnerLines(agents: Checkup['agents']): string[] {
  const paragraphs = new Map<string, string[]>();
  for (const { name, runner, runners, check } of agents) {
    const notes = runners.flatMap(({ runner: other, missing, when }) => {
      if (missing) return `${other}: ${missing}`;
      return other !== runner && when?.length ? `${other}: ready, for steps about ${when.join(', ')}` : [];
    });
    const verdict = runner ? `${style.green('ready')} through ${oneLine(runner)}` : style.red('no runner is ready');
    if (check) notes.push(`check: ${check}`);
    const text = [verdict, ...notes.map((line) => style.dim(oneLine(line, 400)))].map((line) => `  ${line}`).join('\n');
    if (!paragraphs.get(text)?.push(name)) paragraphs.set(text, [name]);
  }
  return [...paragraphs].flatMap(([text, names]) => {
    const rest = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : '';
    return [style.bold(safe(names.slice(0, NAMES_SHOWN).join(', '))) + rest, text, ''];
  });
}
