import type { Command } from 'commander';
import type { AgentCalibration } from '../../routing/catalog-types.ts';
import { columns, oneLine, plural } from '../../support/text.ts';
import { type CommonOptions, examples, groups, placeOf, withOptions } from '../options.ts';
import { report } from '../output.ts';
import { style } from '../style.ts';

interface Options extends CommonOptions {
  dryRun?: boolean;
  force?: boolean;
}

interface Summary {
  file: string;
  dryRun: boolean;
  counts: { agents: number; problems: number; kinds: Record<string, number> } & Record<Status, number>;
  agents: (AgentCalibration & { name: string })[];
}

type Status = AgentCalibration['status'];

/** With more agents than this, those that have nothing to report are only counted. */
const mostListed = 30;

export default function index(command: Command): void {
  withOptions(command, 'agents', 'json')
    .helpGroup(groups.setUp)
    .description('Bring the routing index up to date, and report how each agent does on its own examples')
    .option('--dry-run', 'report, but write nothing')
    .option('--force', 'read every definition again, changed or not')
    .addHelpText('after', examples('routeslip index --dry-run', 'routeslip index --force --json'))
    .action(run);
}

async function run(options: Options): Promise<void> {
  const { indexPath, openCatalog } = await import('../../routing/catalog.ts');
  const { force, dryRun = false } = options;
  const place = placeOf(options);
  const catalog = await openCatalog(place, { force, save: dryRun ? 'never' : 'or-fail' });
  if (!dryRun) await catalog.prepare();

  const agents = (await catalog.calibration()).map((calibration) => ({ name: calibration.agent, ...calibration }));
  const having = (wanted: Status) => agents.filter(({ status }) => status === wanted).length;
  const kinds: Record<string, number> = {};
  for (const { kind } of catalog.agents()) kinds[kind] = (kinds[kind] ?? 0) + 1;
  const statuses = { ok: having('ok'), conflict: having('conflict'), excluded: having('excluded') };
  const counts = { agents: catalog.names.length, problems: catalog.problems().length, kinds, ...statuses };
  const summary: Summary = { file: indexPath(place), dryRun, counts, agents };
  report(options, summary, () => describe(summary));
}

function rowOf({ agent, status, positives, negatives, threshold, precision, recall, f1 }: AgentCalibration): string[] {
  const colour = { ok: style.green, conflict: style.red, excluded: style.dim }[status];
  const figures = [threshold, precision, recall, f1].map((figure) => figure?.toFixed(2) ?? '-');
  return [oneLine(agent), `${positives}/${negatives}`, ...figures, colour(status)];
}

function describe({ file, dryRun, counts, agents }: Summary): string[] {
  const listed = agents.filter(({ status }) => status !== 'excluded' || agents.length <= mostListed);
  const headings = ['agent', 'for/against', 'threshold', 'precision', 'recall', 'F1', 'status'];
  const table = columns([headings.map((heading) => style.bold(heading)), ...listed.map(rowOf)]);
  const lines = listed.length > 0 ? [...table, ''] : [];
  for (const { agent, status, rival, fix } of agents) {
    if (status !== 'conflict') continue;
    const cause = rival ? `is confused with ${rival}` : 'fails on its own examples';
    lines.push(oneLine(`${agent} ${cause}, so it is never hinted or dispatched unasked. ${fix}`, 1000));
  }
  const advice = agents.find(({ status, fix }) => status === 'excluded' && fix)?.fix;
  if (advice) lines.push(style.dim(`An excluded agent is still routed to, on the registry's threshold. ${advice}`));
  if (counts.problems > 0) lines.push(`${plural(counts.problems, 'problem')} in definitions: see routeslip doctor.`);

  const kinds = Object.entries(counts.kinds).map(([kind, amount]) => `${kind} ${amount}`);
  const found = `${plural(counts.agents, 'agent')}${kinds.length > 1 ? ` (${kinds.join(', ')})` : ''}`;
  lines.push(`${found}: ${counts.ok} ok, ${counts.conflict} in conflict, ${counts.excluded} excluded.`);
  return [...lines, style.dim(dryRun ? 'Dry run: nothing was written.' : `Index: ${oneLine(file, 1000)}`)];
}
