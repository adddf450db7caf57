import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import * as z from 'zod';
import { AnswerName, Decision, Run } from '../../machines/values.ts';
import { withoutOutputs } from '../../machines/view.ts';
import { listingOf } from '../registry/listing.ts';
import { RouteslipError } from '../support/errors.ts';
import { type Endpoint, endpoint } from './endpoint.ts';
import { blameBody, isUnknown } from './errors.ts';
import { describeApi } from './openapi.ts';
import { runReply, textReply } from './replies.ts';
import * as schemas from './schemas.ts';

const submit = endpoint(
  {
    name: 'submit',
    method: 'post',
    path: '/api/runs',
    summary: 'Start a run. The reply comes once it is stored',
    parameters: schemas.NoParameters,
    headers: { 'Idempotency-Key': 'The same as `key` in the body' },
    body: schemas.Submission,
    reply: Run,
    status: 201,
  },
  async ({ coordinator, body: { request, ...options }, context }) => {
    const key = context.req.header('Idempotency-Key') ?? options.key;
    if (key !== (options.key ?? key)) throw new RouteslipError('usage', 'Idempotency-Key and "key" differ. Give one.');
    return coordinator.submit(request, { ...options, key, wait: false }).catch(blameBody);
  },
);

const listRuns = endpoint(
  {
    name: 'listRuns',
    method: 'get',
    path: '/api/runs',
    summary: 'List runs, newest first and without outputs',
    parameters: schemas.RunsParameters,
    reply: z.array(Run),
  },
  ({ coordinator, parameters }) => coordinator.runs(parameters),
);

const aboutRun = { method: 'post', parameters: schemas.RunParameters, reply: Run } as const;
const shown = (run: Run, outputs: boolean) => (outputs ? run : withoutOutputs(run));

const getRun = endpoint(
  { ...aboutRun, name: 'getRun', method: 'get', path: '/api/runs/:id', summary: 'Look at a run' },
  async ({ coordinator, parameters: { id, outputs } }) =>
    outputs ? runReply(await coordinator.skim(id)) : coordinator.get(id, { outputs }),
);

const answers = AnswerName.options.map((answer) =>
  endpoint(
    {
      ...aboutRun,
      name: answer,
      path: `/api/runs/:id/${answer}`,
      summary: `Answer "${answer}", if it is among the run's answers. The reply comes once that is stored`,
      body: schemas.AnswerBody,
    },
    async ({ coordinator, parameters: { id, outputs }, body }) => {
      try {
        return shown(await coordinator.answer(id, answer, { ...body, wait: false }), outputs);
      } catch (error) {
        // If it is the run that is unknown, this says so.
        if (isUnknown(error)) await coordinator.get(id, { outputs: false });
        return blameBody(error);
      }
    },
  ),
);

const resume = endpoint(
  { ...aboutRun, name: 'resume', path: '/api/runs/:id/resume', summary: 'Pick up a run whose process died' },
  async ({ coordinator, parameters: { id, outputs } }) => shown(await coordinator.resume(id, { wait: false }), outputs),
);

const stepText = { method: 'get', parameters: schemas.StepParameters, reply: 'text/plain' } as const;

const getOutput = endpoint(
  { ...stepText, name: 'getOutput', path: '/api/runs/:id/steps/:step/output', summary: "A step's output" },
  async ({ coordinator, parameters: { id, step, limit } }) => {
    const { run, outputs } = await coordinator.skim(id);
    if (!run.steps[step - 1]) throw new RouteslipError('unknown', `Run ${id} has no step ${step}.`);
    return textReply(outputs[step - 1] ?? '', limit);
  },
);

const getPacket = endpoint(
  {
    ...stepText,
    name: 'getPacket',
    path: '/api/runs/:id/steps/:step/packet',
    summary: 'The packet that a step was, or would now be, given',
  },
  async ({ coordinator, parameters: { id, step, limit } }) => textReply(await coordinator.packet(id, step), limit),
);

const route = endpoint(
  {
    name: 'route',
    method: 'post',
    path: '/api/route',
    summary: 'Decide who should take a request, and run nothing',
    parameters: schemas.NoParameters,
    body: schemas.Question,
    reply: Decision,
  },
  ({ coordinator, body: { request, ...options } }) => coordinator.route(request, options).catch(blameBody),
);

const listAgents = endpoint(
  {
    name: 'listAgents',
    method: 'get',
    path: '/api/agents',
    summary: 'List the agents',
    parameters: schemas.AgentsParameters,
    reply: schemas.Listing,
  },
  async ({ coordinator, parameters }): Promise<schemas.Listing> => {
    const catalog = await coordinator.catalog();
    return listingOf(catalog.agents(), catalog.problems(), parameters);
  },
);

const followEvents = endpoint(
  {
    name: 'followEvents',
    method: 'get',
    path: '/api/events',
    summary: 'Server-sent events: `ready`, then `run` with a Run that changed and `output` with an OutputPiece',
    parameters: schemas.NoParameters,
    headers: { 'Last-Event-ID': 'Begin with the runs that changed after this event' },
    reply: 'text/event-stream',
  },
  async ({ feed, context }) => {
    if (context.req.method === 'HEAD') return new Response();
    await feed.attach(context.env.outgoing, context.req.header('Last-Event-ID'));
    return RESPONSE_ALREADY_SENT;
  },
);

const describe = endpoint(
  {
    name: 'describe',
    method: 'get',
    path: '/api/openapi.json',
    summary: 'This description',
    parameters: schemas.NoParameters,
    reply: z.looseObject({}),
  },
  async () => describeApi(endpoints),
);

export const endpoints: Endpoint[] = [
  submit,
  listRuns,
  getRun,
  ...answers,
  resume,
  getOutput,
  getPacket,
  route,
  listAgents,
  followEvents,
  describe,
];
