import { type Command, Option } from 'commander';
import { CAPABILITIES } from '../../registry/capabilities.ts';
import { type Listing, listingOf } from '../../registry/listing.ts';
import { columns, oneLine, plural } from '../../support/text.ts';
import { type CommonOptions, examples, groups, placeOf, withOptions } from '../options.ts';
import { report } from '../output.ts';
import { style } from '../style.ts';

type Entry = Listing['agents'][number];

const PROBLEMS_SHOWN = 10;

export default function agents(command: Command): void {
  withOptions(command, 'agents', 'json')
    .helpGroup(groups.look)
    .description('List the agents that can take work here, by capability')
    .argument('[words...]', 'list only those whose name, description or capabilities hold these')
    .addOption(new Option('--capability <name>', 'list only those with this capability').choices(CAPABILITIES))
    .addOption(
      new Option('--kind <kind>', 'list only those of this kind').choices(['agent', 'skill', 'command', 'mcp']),
    )
    .addHelpText('after', examples('routeslip agents review', 'routeslip agents --capability security --kind skill'))
    .action(run);
}

async function run(words: string[], options: CommonOptions & { capability?: string; kind?: string }): Promise<void> {
  const { openCatalog } = await import('../../routing/catalog.ts');
  const catalog = await openCatalog(placeOf(options));
  const { capability, kind } = options;
  const listing = listingOf(catalog.agents(), catalog.problems(), { text: words.join(' '), capability, kind });
  report(options, listing, () => [...grouped(listing.agents, capability), ...footer(listing)]);
}

/** Each agent stands once, under the capability that was asked for or else its strongest. */
function grouped(entries: Entry[], asked: string | undefined): string[] {
  const groupOf = ({ capabilities }: Entry) => asked ?? capabilities[0] ?? 'other';
  return [...CAPABILITIES, 'other'].flatMap((group) => {
    const members = entries.filter((entry) => groupOf(entry) === group);
    const widest = members.reduce((width, { name }) => Math.max(width, name.length), 0);
    const room = Math.max(40, (process.stdout.columns || 140) - widest - 22);
    const rows = members.map(({ name, kind, manual, description }) => [
      `  ${style.cyan(oneLine(name))}`,
      style.dim(manual ? `${kind}, by name` : kind),
      oneLine(description, room),
    ]);
    return members.length > 0 ? [style.bold(group), ...columns(rows), ''] : [];
  });
}

function footer({ agents, problems }: Listing): string[] {
  const shown = problems
    .slice(0, PROBLEMS_SHOWN)
    .map(({ file, message }) => style.yellow(oneLine(`${file}: ${message}`, 1000)));
  const trouble =
    problems.length > 0 ? `, ${plural(problems.length, 'problem')} (\`routeslip doctor\` has each with its fix)` : '';
  return [...shown, `${plural(agents.length, 'agent')}${trouble}`];
}
