/** The tools that may set agents to work. Only answer_run can approve a plan, and none can grant trust. */
import * as z from 'zod';
import { AnswerName, AnswerOptions, type Run, SubmitOptions } from '../../../machines/values.ts';
import type { Catalog } from '../../routing/catalog-types.ts';
import { RouteslipError } from '../../support/errors.ts';
import { ShownRun } from './excerpts.ts';
import * as inputs from './inputs.ts';
import { acting } from './tool.ts';

export const routeAgent = acting({
  name: 'route_agent',
  title: 'Route a task',
  description:
    'Hands a task to the agent that fits it, or to a chain of agents, and gives the run with their outputs. A chain ' +
    'needs the user to approve it. If the status is awaiting-anything or no-match, show the user the steps, ask, and ' +
    'pass on their answer with answer_run. If it is running, call get_run with "wait"; never submit it again. ' +
    'get_run also gives the rest of an output that has "excerpt".',
  input: z.strictObject({
    taskDescription: inputs.task,
    forceAgent: inputs.forceAgent,
    files: inputs.files,
    constraints: z.array(z.string()).optional().describe('Rules that every step must keep to'),
    context: z.string().optional().describe('What the agents need from this conversation, which they cannot see'),
    ...SubmitOptions.pick({ plan: true, budget: true }).shape,
    wait: inputs.wait,
  }),
  output: ShownRun,
  act: ({ taskDescription, forceAgent, ...options }, { coordinator }) =>
    coordinator.submit(taskDescription, { ...options, agent: forceAgent, wait: false }),
});

export const answerRun = acting({
  name: 'answer_run',
  title: 'Answer a waiting run',
  description:
    "Passes on the user's answer to a run: approve or reject a plan, choose an agent, retry or skip a failed step, " +
    'or abort. An orphaned run takes retry or abort. Call it only with an answer that the user gave, never your own.',
  input: z.strictObject({
    run: inputs.run,
    answer: AnswerName.extract(['approve', 'reject', 'choose', 'retry', 'skip', 'abort']),
    agent: inputs.agent.optional().describe('For choose'),
    step: inputs.step.describe('For choose in a chain, counted from 1'),
    revision: inputs.revision,
    plan: AnswerOptions.shape.plan.describe("For approve: the user's own steps, in place of those not yet run"),
    mode: AnswerOptions.shape.mode.describe("For approve: one of the run's modes"),
    wait: inputs.wait,
  }),
  output: ShownRun,
  async act({ run, answer, ...options }, { coordinator, attachment }) {
    if (answer === 'approve' && options.agent) {
      throw new RouteslipError('usage', '"agent" goes with choose. To change an agent, call correct_route first.');
    }
    const id = await inputs.idOf(run, coordinator);
    let catalog: Catalog | undefined;
    if (answer === 'retry' && (await coordinator.get(id, { outputs: false })).orphaned) {
      catalog = await coordinator.catalog(id);
      const resumed = await coordinator.resume(id, { catalog, wait: false });
      if (resumed.status !== 'awaiting-recovery') return resumed;
    }
    const revision = options.revision ?? (answer === 'approve' ? attachment.revisionShown(id) : undefined);
    return coordinator.answer(id, answer, { ...options, revision, catalog, wait: false });
  },
});

export const correctRoute = acting({
  name: 'correct_route',
  title: 'Correct a route',
  description:
    'For when the user says that another agent should have had a task. Re-routes it and remembers that for similar ' +
    'tasks in this session. A step that has ended is run again as a new run; a plan needs approving again.',
  input: z.strictObject({
    agent: inputs.agent.describe('The agent that should take it'),
    run: inputs.run.default('last'),
    step: inputs.step.describe('Which step of a chain, counted from 1'),
    revision: inputs.revision,
    wait: inputs.wait,
  }),
  output: ShownRun,
  async act({ agent, run, step, revision }, { coordinator }) {
    const id = await inputs.idOf(run, coordinator);
    return (await coordinator.correct(agent, { run: id, step, revision, wait: false })).run as Run;
  },
});
