import { rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { handoffOf } from '../../machines/handoff.ts';
import { statusOf } from '../../machines/state.ts';
import { AnswerName, AnswerOptions, type Run, SubmitOptions } from '../../machines/values.ts';
import { viewOf, withoutOutputs } from '../../machines/view.ts';
import { packetOf } from '../dispatch/packet.ts';
import { RouteslipError } from '../support/errors.ts';
import type { Coordinator, CoordinatorOptions, Waiting } from './api.ts';
import { checked, onlyOptions } from './checked.ts';
import { Desk } from './desk.ts';
import { type Engine, type Held, type Report, readIn } from './engine.ts';
import type { Listener } from './events.ts';
import { LocalEngine } from './local-engine.ts';
import { newId } from './planner.ts';
import { Sessions } from './sessions.ts';
import { defaultConcurrency } from './slots.ts';
import { Store } from './store.ts';
import { requirePeers } from './temporal/peers.ts';
import { Workspaces } from './workspaces.ts';

const day = 24 * 60 * 60 * 1000;

const waiting = ['wait', 'givenAt', 'catalog'];
const toRoute = onlyOptions('session', 'files', 'agent', 'arbiter', 'catalog');
const toSubmit = onlyOptions(...Object.keys(SubmitOptions.shape), 'followUp', ...waiting);
const toAnswer = onlyOptions(...Object.keys(AnswerOptions.shape), ...waiting);
const toCorrect = onlyOptions('run', 'session', 'step', 'revision', 'request', 'keep', 'added', ...waiting);

const view = ({ state, orphaned }: Held): Run => (orphaned ? { ...viewOf(state), orphaned } : viewOf(state));
const outline = (held: Held): Run => withoutOutputs(view(held));

/** The store's file, and the folder beside it that holds each run's files. */
function storage({ store }: CoordinatorOptions, { cwd, state }: Workspaces['place']) {
  if (store === ':memory:') return { path: store, files: join(tmpdir(), `routeslip-${newId()}`) };
  if (store === undefined) return { path: join(state, 'runs.db'), files: join(state, 'runs') };
  return { path: resolve(cwd, store), files: resolve(cwd, `${store}-files`) };
}

export async function createCoordinator(options: CoordinatorOptions = {}): Promise<Coordinator> {
  const { concurrency = defaultConcurrency, temporal, nameOption = JSON.stringify } = options;
  if (!(concurrency >= 1)) throw new RouteslipError('usage', '"concurrency" must be at least 1.');
  const workspaces = new Workspaces(options);
  const { place } = workspaces;
  const { path, files } = storage(options, place);
  const folderOf = (id: string) => join(files, id);
  const store = new Store(path);
  const sessions = new Sessions(store, place, options.store === undefined ? undefined : newId());
  const log = options.log ? (await import('./log.ts')).openLog(place.state) : undefined;

  const listeners = new Set<Listener>(log ? [log.write] : []);
  const report: Report = (news, state) => {
    if (listeners.size === 0) return;
    const event = { run: state.context.proposal.id, ...news };
    for (const listener of listeners) {
      try {
        listener(event, () => viewOf(state));
      } catch (error) {
        // A listener's fault must not leave a stored fact half acted on.
        process.emitWarning(error as Error);
      }
    }
  };

  let engine: Engine;
  if (temporal) {
    requirePeers('client');
    engine = await (await import('./temporal/engine.ts')).TemporalEngine.open(temporal, place.env, report);
  } else engine = new LocalEngine(store, { env: place.env, concurrency, report, folderOf });
  const desk = new Desk({ engine, workspaces, sessions, report, nameOption });
  let closing: Promise<void> | undefined;

  async function after(held: Held, { wait = true }: Waiting = {}): Promise<Run> {
    const waits = wait && statusOf(held.state) === 'running';
    return view(waits ? await engine.settled(held.state.context.proposal.id) : held);
  }

  const answer: Coordinator['answer'] = async (id, name, given = {}) =>
    after(await desk.answer(id, checked(AnswerName, name), checked(AnswerOptions, toAnswer(given)), given), given);

  async function close(): Promise<void> {
    await engine.close();
    store.close();
    log?.close();
    if (path === ':memory:') rmSync(files, { recursive: true, force: true });
  }

  return {
    async route(request, given = {}) {
      const { session, files, agent, arbiter, catalog } = toRoute(given);
      return desk.route(request, { session, files, agent, arbiter }, catalog);
    },
    submit: async (request, given = {}) =>
      after(await desk.submit(request, checked(SubmitOptions, toSubmit(given)), given), given),
    answer,
    approve: (id, given) => answer(id, 'approve', given),
    reject: (id) => answer(id, 'reject'),
    choose: (id, agent, given) => answer(id, 'choose', { ...given, agent }),
    retry: (id, given) => answer(id, 'retry', given),
    skip: (id, given) => answer(id, 'skip', given),
    abort: (id, given) => answer(id, 'abort', given),
    resume: async (id, given) => after(await desk.resume(id, given?.catalog), given),
    settled: async (id) => view(await engine.settled(id)),
    async correct(agent, given = {}) {
      const { correction, held } = await desk.correct(
        checked(AnswerOptions.required({ agent: true }), { ...given, agent }).agent,
        toCorrect(given),
      );
      return held ? { correction, run: await after(held, given) } : { correction };
    },
    corrections: (session) => sessions.corrections(sessions.find(session)),
    forget: ({ id, session } = {}) => sessions.forget(sessions.find(session), id),
    get: async (id, { outputs = true } = {}) => (outputs ? view : outline)(await engine.get(id, outputs)),
    runs: async (filter = {}) => (await engine.list(filter)).map(outline),
    async skim(id) {
      const held = await engine.skim(id);
      const outputs = held.state.context.steps.map(({ output }) =>
        output === undefined ? output : held.textOf(output),
      );
      return { run: outline(held), outputs };
    },
    async lastRun(session, { outputs = true } = {}) {
      const held = await desk.lastRun(session);
      return held && (outputs ? view(await engine.get(held.state.context.proposal.id)) : outline(held));
    },
    changes: (cursor) => engine.changes(cursor),
    async packet(id, step) {
      const held = await engine.skim(id);
      const { context } = held.state;
      if (!context.steps[step - 1]) throw new RouteslipError('unknown', `Run ${id} has no step ${step}.`);
      const handoff = handoffOf(context, step);
      return packetOf({ ...handoff, outputs: handoff.outputs.map((output) => readIn(held, output)) }, folderOf(id));
    },
    async prune(days) {
      if (!(days >= 0)) throw new RouteslipError('usage', 'The number of days must be 0 or more.');
      return engine.prune(Date.now() - days * day);
    },
    catalog: async (id) =>
      (await (id ? desk.workspaceOf((await engine.get(id, false)).state) : workspaces.own())).catalog,
    on(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    interrupt: () => engine.interrupt(),
    close: () => {
      closing ??= close();
      return closing;
    },
  };
}
