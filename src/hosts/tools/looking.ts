/** The tools that only look. They need no trust. */
import * as z from 'zod';
import { Decision } from '../../../machines/values.ts';
import { CAPABILITIES } from '../../registry/capabilities.ts';
import { listingOf } from '../../registry/listing.ts';
import { Listing } from '../../web/schemas.ts';
import { abridged, outputRoom, roomPerText, ShownRun } from './excerpts.ts';
import { follow } from './following.ts';
import * as inputs from './inputs.ts';
import { decisionText, listingText } from './texts.ts';
import { looking, runReply } from './tool.ts';

const problemsShown = 10;

/** As many entries as fit in one reply, and at least one. */
function fitting<Entry>(entries: Entry[]): Entry[] {
  const page: Entry[] = [];
  let room = outputRoom;
  for (const entry of entries) {
    const shown = abridged(entry, 2000);
    room -= JSON.stringify(shown).length;
    if (room < 0 && page.length > 0) break;
    page.push(shown);
  }
  return page;
}

export const listAgents = looking({
  name: 'list_agents',
  title: 'List agents',
  description:
    'Lists the agents, skills and commands that can take work in this project, each with what it is for and when to ' +
    'avoid it. A long list comes in pages: pass nextOffset as offset.',
  input: z.strictObject({
    filter: z.string().optional().describe('Words that the name, description or capabilities must all hold'),
    capability: z.enum(CAPABILITIES).optional(),
    kind: z.enum(['agent', 'skill', 'command', 'mcp']).optional(),
    offset: z.int().min(0).optional().describe('How many agents to pass over'),
    limit: z.int().min(1).optional().describe('The most agents to give'),
  }),
  output: Listing.extend({
    total: z.int().describe('How many agents match, on all pages'),
    nextOffset: z.int().optional().describe('Where the next page begins; absent on the last'),
  }),
  async look({ filter, capability, kind, offset = 0, limit = Number.POSITIVE_INFINITY }, { coordinator }) {
    const catalog = await coordinator.catalog();
    const all = listingOf(catalog.agents(), catalog.problems(), { text: filter, capability, kind });
    const agents = fitting(all.agents.slice(offset, offset + limit));
    const problems = abridged(all.problems.slice(0, problemsShown), 1000);
    const [end, total] = [offset + agents.length, all.agents.length];
    const value = { agents, problems, total, nextOffset: end < total ? end : undefined };
    return { value, text: listingText(value) };
  },
});

export const planTask = looking({
  name: 'plan_task',
  title: 'Plan a task',
  description: 'Says which agent, or which chain of agents, would take a task, and why. It runs nothing.',
  input: z.strictObject({ taskDescription: inputs.task, forceAgent: inputs.forceAgent, files: inputs.files }),
  output: Decision,
  async look({ taskDescription, forceAgent, files }, { coordinator }) {
    const catalog = await coordinator.catalog();
    const decision = await coordinator.route(taskDescription, { agent: forceAgent, files, catalog });
    const value = abridged(decision, roomPerText(decision.steps));
    return { value, text: decisionText(value, catalog) };
  },
});

export const getRun = looking({
  name: 'get_run',
  title: 'Look at a run',
  description:
    'Gives a run as it stands, wherever it was started. If a call timed out, its run went on: ask for run "last". ' +
    'A step with "excerpt" shows part of its output: pass the step and its nextOffset to read on.',
  input: z.strictObject({
    run: inputs.run,
    wait: inputs.wait.describe('Seconds to wait for a running run to end or ask. Default: 0'),
    step: inputs.step.describe("Give only this step's output, counted from 1"),
    offset: z.int().min(0).optional().describe("Where in that step's output to begin"),
    limit: z.int().min(1).max(500_000).optional().describe(`The most characters of output. Default: ${outputRoom}`),
  }),
  output: ShownRun,
  async look({ run, wait = 0, ...page }, { coordinator, attachment, watch }) {
    const found = await coordinator.skim(await inputs.idOf(run, coordinator));
    const now = await follow(coordinator, found.run, { ...watch, seconds: wait });
    return runReply(now, attachment, page, now === found.run ? found.outputs : undefined);
  },
});
