/** Joins the agents of agents.yaml to those that were discovered. */
import type { Configured } from './agents-file.ts';
import { capabilitiesOf } from './capabilities.ts';
import type { Fault } from './faults.ts';
import { didYouMean } from './names.ts';
import type { Problem } from './registry.ts';
import type { Agent } from './schema.ts';

/**
 * An entry of the user's adds to the discovered agent of the same name, whereas a packaged one gives way to it. Throws
 * for an entry that has no description and nothing to take one from.
 */
export function overlay(
  configured: Configured,
  discovered: readonly Agent[],
): { agents: Agent[]; problems: Problem[] } {
  const { document } = configured;
  const unclaimed = new Map(discovered.map((agent) => [agent.name, agent]));
  const agents: Agent[] = [];
  const problems: Problem[] = [];
  const faults: Fault[] = [];

  for (const [at, own] of configured.agents.entries()) {
    const found = unclaimed.get(own.name);
    if (found && own.origin === 'packaged') continue;
    if (found) {
      unclaimed.delete(own.name);
      agents.push(joined(own, found));
    } else if (own.description) {
      agents.push(own);
    } else if (own.installed) {
      const message = `The entry for ${JSON.stringify(own.name)} adds to an agent that is not installed here.`;
      const fix = `Install it, or remove the entry.${didYouMean([...unclaimed.keys()], own.name)}`;
      problems.push({ kind: 'broken', file: document.file, message, fix });
    } else {
      faults.push({ path: ['agents', at, 'description'], message: 'is missing.' });
    }
  }
  if (faults.length > 0) throw document.error(faults);
  return { agents: [...agents, ...unclaimed.values()], problems };
}

function joined(own: Agent, found: Agent): Agent {
  const description = own.description || found.description;
  return {
    ...found,
    ...own,
    description,
    confirm: own.confirm || found.confirm,
    kind: found.kind,
    file: found.file,
    capabilities: [...new Set([...found.capabilities, ...capabilitiesOf({ ...own, description })])],
    useWhen: [...found.useWhen, ...own.useWhen],
    examples: [...found.examples, ...own.examples],
    counterExamples: [...found.counterExamples, ...own.counterExamples],
    run: [...own.run, ...found.run],
  };
}
