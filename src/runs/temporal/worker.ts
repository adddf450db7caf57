import {
  bundleWorkflowCode,
  DefaultLogger,
  makeTelemetryFilterString,
  NativeConnection,
  Runtime,
  Worker,
} from '@temporalio/worker';
import { diagnose } from '../../dispatch/diagnose.ts';
import { resolveName } from '../../registry/names.ts';
import { RouteslipError } from '../../support/errors.ts';
import { packaged } from '../../support/paths.ts';
import type { CoordinatorOptions } from '../api.ts';
import { defaultConcurrency } from '../slots.ts';
import { Workspaces } from '../workspaces.ts';
import { Attempts, type OnStep } from './attempts.ts';
import { connect, connectionOptions, reaching } from './connection.ts';
import { names } from './protocol.ts';

export interface WorkerOptions extends Pick<CoordinatorOptions, 'agents' | 'requireTrust' | 'concurrency'> {
  address: string;
  /** Default: every agent that can run on this machine. */
  only?: string[];
  onReady(agents: string[]): void;
  onStep: OnStep;
}

async function agentsToServe(workspaces: Workspaces, only: string[] | undefined): Promise<string[]> {
  const workspace = await workspaces.own();
  const { catalog, place } = workspace;
  workspaces.checkTrust(workspace);
  if (only) return [...new Set(only.map((name) => resolveName(catalog.names, name)))];
  // Taking a step that this machine cannot do would keep it from a machine that can.
  const able = catalog.agents().filter((agent) => !diagnose(agent, place).unavailable);
  if (able.length > 0) return able.map(({ name }) => name);
  throw new RouteslipError('config', 'No agent can run on this machine. "routeslip doctor" says what each one lacks.');
}

/** Serves this machine's agents, and the run workflow, until a signal asks the process to end. */
export async function runWorker(options: WorkerOptions): Promise<void> {
  const { address, concurrency = defaultConcurrency, onReady, onStep } = options;
  const workspaces = new Workspaces(options);
  const { env } = workspaces.place;
  const agents = await agentsToServe(workspaces, options.only);
  const logger = new DefaultLogger('ERROR');
  const logging = { filter: makeTelemetryFilterString({ core: 'ERROR', other: 'ERROR' }), forward: {} };
  Runtime.install({ logger, telemetryOptions: { logging } });

  const client = await connect(address, env);
  const attempts = new Attempts(client, workspaces, concurrency, onStep);
  await attempts.endAbandoned();
  const workflowBundle = await bundleWorkflowCode({ workflowsPath: packaged('dist/temporal/workflow.js'), logger });

  await reaching(address, async () => {
    const connection = await NativeConnection.connect(connectionOptions(address, env));
    const shared = { connection, namespace: client.options.namespace };
    const workers = await Promise.all([
      Worker.create({
        ...shared,
        taskQueue: names.queue,
        workflowBundle,
        stickyQueueScheduleToStartTimeout: '2 seconds',
      }),
      ...agents.map((agent) =>
        Worker.create({
          ...shared,
          taskQueue: names.queueOf(agent),
          activities: { [names.step]: attempts.take },
          // Steps queue here rather than on the server, where a step that waits is taken to have no worker.
          maxConcurrentActivityTaskExecutions: 10_000,
          maxConcurrentActivityTaskPolls: 2,
          maxHeartbeatThrottleInterval: '1 second',
        }),
      ),
    ]);
    const stopAll = () => {
      for (const worker of workers) if (worker.getState() === 'RUNNING') worker.shutdown();
    };
    const endings = workers.map((worker) => worker.run().finally(stopAll));
    onReady(agents);
    await Promise.allSettled(endings);
    await Promise.all([connection.close(), client.connection.close(), ...endings]);
  });
}
