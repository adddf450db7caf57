/** Takes what a user says (a request, an answer, a correction) and hands the engine the facts that it amounts to. */
import { withAdditions } from '../../machines/context.ts';
import type { Answer, Fact, PlannedStep, Proposal } from '../../machines/facts.ts';
import { isOvertaken, lostRace, refusalOf, stepInQuestion } from '../../machines/offers.ts';
import { lastTurn } from '../../machines/session.ts';
import { type RunState, statusOf } from '../../machines/state.ts';
import type { AnswerName, AnswerOptions, Decision, SubmitOptions } from '../../machines/values.ts';
import type { Correction, Output } from '../../machines/work.ts';
import { tooDeep } from '../dispatch/depth.ts';
import type { Catalog } from '../routing/catalog-types.ts';
import { RouteslipError } from '../support/errors.ts';
import { checkRequest } from '../support/limits.ts';
import { fileKey } from '../support/paths.ts';
import type { CorrectOptions, Seen, Waiting } from './api.ts';
import { type Crew, type Engine, type Held, type Report, readIn } from './engine.ts';
import { Planner } from './planner.ts';
import { type RouteOptions, routeIn } from './router.ts';
import type { Sessions } from './sessions.ts';
import type { Workspace, Workspaces } from './workspaces.ts';

interface Parts {
  engine: Engine;
  workspaces: Workspaces;
  sessions: Sessions;
  report: Report;
  nameOption(name: string): string;
}

const nobody: Crew = () => undefined;
const crewOf = ({ catalog }: Workspace): Crew => catalog.agent.bind(catalog);

function need<T>(value: T | undefined, message: string): T {
  if (value === undefined) throw new RouteslipError('usage', message);
  return value;
}

export class Desk {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async route(request: string, options: RouteOptions, seen?: Catalog): Promise<Decision> {
    return this.#decide(await this.#parts.workspaces.own(seen), request, options);
  }

  /** Without its outputs. */
  async lastRun(given?: string): Promise<Held | undefined> {
    const { engine, sessions } = this.#parts;
    const session = sessions.find(given);
    return session ? (await engine.list({ session, limit: 1 }))[0] : undefined;
  }

  async submit(
    request: string,
    options: SubmitOptions,
    { followUp, catalog }: Seen & { followUp?: boolean },
  ): Promise<Held> {
    const { engine, sessions, workspaces } = this.#parts;
    checkRequest(request);
    if (options.plan && options.agent) throw new RouteslipError('usage', 'Give a plan or an agent, not both.');
    const workspace = await workspaces.own(catalog);
    const planner = this.#plannerFor(workspace);
    const session = sessions.enter(options.session);
    const last = followUp ? (await this.lastRun(session))?.state.context : undefined;
    const previous = last && (await this.#lastOutputOf(last.proposal.id));

    let decision: Decision;
    if (options.plan) decision = planner.given(request, options.plan, 'You supplied the plan.');
    else if (previous) decision = planner.given(request, [{ agent: previous.agent, task: request }], followsUp);
    else decision = await this.#decide(workspace, request, { session, files: options.files, agent: options.agent });

    const earlier = previous && last ? carriedOver(last.proposal, options) : undefined;
    const proposal = await planner.propose(
      request,
      decision,
      Object.assign({}, options, earlier, { session, previous }),
    );
    const held = await engine.start(proposal, crewOf(workspace), options.key);
    if (held.state.context.proposal.request === request) return held;
    throw new RouteslipError('refused', 'That idempotency key was already used for a different request.');
  }

  async answer(id: string, name: AnswerName, options: AnswerOptions, { givenAt, catalog }: Waiting): Promise<Held> {
    if (name === 'correct') {
      const agent = need(options.agent, 'Name the agent that should take the step.');
      return (await this.#correctRun(await this.#parts.engine.get(id, false), agent, { ...options, givenAt, catalog }))
        .held;
    }
    const { state, orphaned } = await this.#parts.engine.get(id, false);
    if (orphaned && name !== 'abort') {
      throw new RouteslipError('refused', `The process that ran ${id} has died. Run "routeslip resume ${id}" first.`);
    }
    const base = this.#bound(state, options.revision, givenAt);
    if (name === 'reject' || name === 'abort')
      return this.#parts.engine.answer(id, { type: name, ...base }, nobody, givenAt);
    // A run that cannot take the answer says so before its agents are read.
    const step = options.step ?? stepInQuestion(state);
    const probe = { type: name, ...base, step, mode: 'sequential', at: 0 } as Answer & Fact;
    if (!state.can(probe)) throw new RouteslipError('refused', refusalOf(state, probe));

    const workspace = await this.workspaceOf(state, catalog);
    const planner = this.#plannerFor(workspace);
    const { steps, proposal, mode } = state.context;
    let answer: Answer;
    if (name === 'choose') {
      const agent = need(options.agent, 'Name the agent to choose.');
      answer = { type: name, ...base, ...this.#reassignment(state, planner, agent, options.step, 'You chose it.') };
    } else if (name === 'edit') {
      answer = { type: name, ...base, steps: planner.edit(need(options.plan, 'Give the edited plan.'), steps) };
    } else if (name === 'approve') {
      answer = { type: name, ...base, mode: options.mode, steps: options.plan && planner.edit(options.plan, steps) };
      if ((options.mode ?? mode) === 'parallel') {
        answer.cleanTree = await planner.isCleanTree(answer.steps ?? steps, proposal.cwd);
      }
    } else answer = { type: name, ...base };
    return this.#parts.engine.answer(id, answer, crewOf(workspace), givenAt);
  }

  async resume(id: string, seen?: Catalog): Promise<Held> {
    const { engine } = this.#parts;
    const held = await engine.get(id, false);
    if (statusOf(held.state) !== 'running') return engine.get(id);
    if (!held.orphaned) return engine.resume(id, nobody);
    const workspace = await this.workspaceOf(held.state, seen);
    this.#plannerFor(workspace);
    return engine.resume(id, crewOf(workspace));
  }

  async correct(name: string, options: CorrectOptions): Promise<{ correction: Correction; held?: Held }> {
    const { engine, sessions, workspaces, nameOption } = this.#parts;
    const { request, session } = options;
    if (request === undefined) {
      const held = options.run ? await engine.get(options.run, false) : await this.lastRun(session);
      const instead = `Name one with ${nameOption('run')}, or teach with ${nameOption('request')}.`;
      return this.#correctRun(need(held, `This session has no run to correct. ${instead}`), name, options);
    }
    checkRequest(request);
    const workspace = await workspaces.own(options.catalog);
    const agent = new Planner(workspace, engine.local).agent(name).name;
    const from = (await this.#decide(workspace, request, { session, arbiter: false })).steps[0]?.agent;
    if (options.keep) await keep(workspace, agent, request);
    return { correction: sessions.learn(sessions.enter(session), lesson(request, agent, from)) };
  }

  /** A step that is still open is re-routed where it stands. One that has ended is run anew, on its own and once. */
  async #correctRun({ state }: Held, name: string, options: CorrectOptions) {
    const { engine, sessions, report } = this.#parts;
    const { proposal, steps, revision } = state.context;
    const base = this.#bound(state, options.revision, options.givenAt);
    const workspace = await this.workspaceOf(state, options.catalog);
    const planner = this.#plannerFor(workspace);
    const { step, to } = this.#reassignment(state, planner, name, options.step, 'You corrected the route.');
    const answer = { type: 'correct', ...base, step, to, added: options.added } as const;
    if ((options.revision ?? revision) !== revision) throw new RouteslipError('refused', refusalOf(state, answer));
    if (options.keep) await keep(workspace, to.agent, to.task);

    const given = givenWith(withAdditions(proposal, options.added));
    const extra = given === givenWith(proposal) ? '' : fileKey(given);
    const isDone = steps[step - 1]?.status === 'done' && steps[step - 1]?.agent === to.agent && !extra;
    let held: Held;
    if (state.can({ ...answer, at: 0 }))
      held = await engine.answer(proposal.id, answer, crewOf(workspace), options.givenAt);
    else if (isDone) held = await engine.get(proposal.id);
    else {
      const redo = withAdditions(planner.redo(await engine.skim(proposal.id), step, to), options.added);
      held = await engine.start(redo, crewOf(workspace), `correct ${proposal.id} ${step} ${to.agent} ${extra}`);
    }
    const session = options.session ?? proposal.session;
    const correction = sessions.learn(session, lesson(to.task, to.agent, steps[step - 1]?.agent));
    report({ type: 'learned', correction }, held.state);
    return { correction, held };
  }

  /** Ties an answer to the run as it stood when the answer was given. */
  #bound(state: RunState, revision: number | undefined, givenAt: number | undefined) {
    const now = Date.now();
    if (this.#parts.engine.local && isOvertaken(state, now - (givenAt ?? now), now)) {
      throw new RouteslipError('refused', lostRace(state.context.proposal.id));
    }
    return { revision, after: state.context.answers };
  }

  #reassignment(state: RunState, planner: Planner, agent: string, given: number | undefined, reason: string) {
    const { steps, proposal } = state.context;
    const count = Math.max(steps.length, 1);
    const step = given ?? (state.status === 'done' && count > 1 ? 0 : stepInQuestion(state));
    if (!Number.isInteger(step) || step < 1 || step > count) {
      const range = count > 1 ? `steps 1 to ${count}` : 'one step';
      const which = `. Say which one, with ${this.#parts.nameOption('step')}`;
      const fault = given === undefined ? which : `, so there is no step ${given}`;
      throw new RouteslipError('usage', `Run ${proposal.id} has ${range}${fault}.`);
    }
    const to: PlannedStep = planner.step(agent, steps[step - 1]?.task ?? proposal.request, reason);
    return { step, to };
  }

  async #lastOutputOf(id: string): Promise<Output | undefined> {
    const run = await this.#parts.engine.skim(id);
    const output = lastTurn(run.state.context.steps);
    return output && readIn(run, output);
  }

  #decide(workspace: Workspace, request: string, options: RouteOptions): Promise<Decision> {
    const { sessions, workspaces } = this.#parts;
    const corrections = sessions.corrections(sessions.find(options.session));
    const trusted = workspaces.vouchesFor(workspace);
    return routeIn(workspace.place, workspace.catalog, request, { ...options, corrections, trusted });
  }

  workspaceOf({ context }: RunState, seen?: Catalog): Promise<Workspace> {
    const { engine, workspaces } = this.#parts;
    return engine.local ? workspaces.of(context.proposal, seen) : workspaces.own(seen);
  }

  /** The gate before anything that may lead to a dispatch. */
  #plannerFor(workspace: Workspace): Planner {
    const { engine, workspaces } = this.#parts;
    const refusal = tooDeep(workspace.place.env);
    if (refusal) throw new RouteslipError('limit', refusal);
    if (engine.local) workspaces.checkTrust(workspace);
    return new Planner(workspace, engine.local);
  }
}

const followsUp = 'It follows up on what this agent did last.';

/** A follow-up keeps all that came with the turn before it. */
function carriedOver(last: Proposal, options: SubmitOptions) {
  return {
    files: [...last.files, ...(options.files ?? [])],
    urls: last.urls,
    constraints: [...last.constraints, ...(options.constraints ?? [])],
    context: [last.context, `Earlier request: ${last.request}`, options.context].filter(Boolean).join('\n'),
  };
}

const givenWith = ({ files, urls, constraints, context }: Proposal) =>
  JSON.stringify([files, urls, constraints, context || '']);

const lesson = (request: string, agent: string, from?: string) =>
  from && from !== agent ? { request, agent, from } : { request, agent };

async function keep({ place, catalog, agentsFile }: Workspace, name: string, request: string): Promise<void> {
  const agent = agentsFile === undefined ? undefined : catalog.agent(name);
  const { keepExample } = await import('../registry/keep.ts');
  await keepExample(place, need(agent, 'The agents were given in code, so there is no file to keep it in.'), request);
}
