import type { Command } from 'commander';
import { type Listing, listingOf } from '../../registry/listing.ts';
import { type CommonOptions, examples, groups, placeOf, withOptions } from '../options.ts';
import { report } from '../output.ts';
import { style } from '../style.ts';
import { columns, oneLine, plural } from '../text.ts';

export default function agents(command: Command): void {
  withOptions(command, 'agents', 'json')
    .helpGroup(groups.look)
    .description('List the agents that can take work here')
    .argument('[words...]', 'list only those whose name or description holds these')
    .addHelpText('after', examples('routeslip agents review'))
    .action(run);
}

async function run(words: string[], options: CommonOptions): Promise<void> {
  const { openCatalog } = await import('../../routing/catalog.ts');
  const catalog = await openCatalog(placeOf(options));
  const listing = listingOf(catalog.agents(), catalog.problems(), words.join(' '));
  report(options, listing, () => describe(listing));
}

function describe({ agents }: Listing): string[] {
  const rows = agents.map(({ name, description }) => [style.bold(oneLine(name)), oneLine(description, 100)]);
  return [...columns(rows), style.dim(plural(agents.length, 'agent'))];
}
