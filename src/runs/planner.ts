/** Turns what a user asks for into the steps and proposals that the run machine takes. */
import { customAlphabet } from 'nanoid';
import type { PlannedStep, Proposal } from '../../machines/facts.ts';
import { earlierThan } from '../../machines/handoff.ts';
import { whyNotParallel } from '../../machines/offers.ts';
import type { Decision, Plan, RoutedStep, Step, SubmitOptions } from '../../machines/values.ts';
import type { Output } from '../../machines/work.ts';
import { termsOf } from '../dispatch/terms.ts';
import { resolveName } from '../registry/names.ts';
import type { Agent } from '../registry/schema.ts';
import { detailsOf } from '../routing/decide.ts';
import { RouteslipError } from '../support/errors.ts';
import { checkPlanLength } from '../support/limits.ts';
import { readIn, type Skimmed } from './engine.ts';
import type { Workspace } from './workspaces.ts';
import { isCleanTree } from './worktree.ts';

/** Easy to read out and type, and never taken for a flag. */
export const newId = customAlphabet('23456789abcdefghjkmnpqrstuvwxyz', 10);

const union = (...lists: (readonly string[] | undefined)[]) => [...new Set(lists.flatMap((list) => list ?? []))];

export class Planner {
  readonly #workspace: Workspace;
  readonly #local: boolean;

  /** Unless steps run on this machine, what it lacks and the state of its tree say nothing about them. */
  constructor(workspace: Workspace, local: boolean) {
    this.#workspace = workspace;
    this.#local = local;
  }

  agent(name: string): Agent {
    const { catalog } = this.#workspace;
    return catalog.agent(name) ?? (catalog.agent(resolveName(catalog.names, name)) as Agent);
  }

  /** A step whose agent a person picked. */
  step(name: string, task: string, reason: string): PlannedStep {
    const agent = this.agent(name);
    return this.#withTerms({ task, agent: agent.name, intent: agent.intent ?? agent.name, reason, confidence: 1 });
  }

  /** The steps of an edited plan that are still to run. Those that it lists but have ended are not repeated. */
  edit(plan: Plan, current: readonly Step[]): PlannedStep[] {
    checkPlanLength(plan.length);
    const steps = plan.map(({ agent, task }) => this.step(agent, task, 'You put it in the plan.'));
    const same = (a: RoutedStep, b?: RoutedStep) => a.agent === b?.agent && a.task === b.task;
    const ended = current.filter(({ status }) => status !== 'pending');
    for (const step of ended) {
      const at = steps.findIndex((other) => same(step, other));
      if (at >= 0) steps.splice(at, 1);
    }
    if (steps.length === 0) throw new RouteslipError('usage', 'Every step of that plan has already run.');
    checkPlanLength(ended.length + steps.length);
    return steps.map((step) => {
      const { intent, reason, confidence } = current.find((old) => same(step, old)) ?? step;
      return { ...step, intent, reason, confidence };
    });
  }

  /** What routing would have said, for steps that were not routed. */
  given(request: string, plan: Plan, reason: string): Decision {
    checkPlanLength(plan.length);
    const steps = plan.map(({ agent, task }) => this.step(agent, task, reason));
    const kind = steps.length > 1 ? ({ outcome: 'plan', complexity: 'multi-step' } as const) : undefined;
    return { outcome: 'route', complexity: 'simple', ...kind, steps, candidates: [], ...detailsOf(request) };
  }

  async isCleanTree(steps: readonly PlannedStep[], cwd: string): Promise<boolean> {
    return !this.#local || (steps.some((step) => step.terms.edits) && isCleanTree(cwd, this.#workspace.place.env));
  }

  async propose(
    request: string,
    decision: Decision,
    options: SubmitOptions & { session: string; previous?: Output; urls?: string[] },
  ): Promise<Proposal> {
    const { place, agentsFile } = this.#workspace;
    const steps = decision.steps.map((step) => ('terms' in step ? (step as PlannedStep) : this.#withTerms(step)));
    const separable = steps.length > 1 && (decision.complexity === 'multi-intent' || options.plan !== undefined);
    const edits = steps.some((step) => step.terms.edits);
    const cleanTree = separable && edits && (await this.isCleanTree(steps, place.cwd));
    const parallel = steps.length > 1 && options.parallel === true;
    if (parallel && (!separable || (edits && !cleanTree))) throw new RouteslipError('usage', whyNotParallel(separable));
    return {
      id: newId(),
      session: options.session,
      request,
      cwd: place.cwd,
      agentsFile,
      outcome: decision.outcome,
      complexity: decision.complexity,
      steps,
      candidates: decision.candidates,
      constraints: union(options.constraints, decision.constraints),
      files: union(options.files, decision.files),
      urls: union(options.urls, decision.urls),
      context: options.context,
      previous: options.previous,
      yes: options.yes ?? false,
      separable,
      parallel,
      cleanTree,
      onFailure: options.onFailure ?? 'ask',
      budget: options.budget,
    };
  }

  /** A new run of one ended step, with all that the step was given the first time. */
  redo(run: Skimmed, number: number, to: PlannedStep): Proposal {
    const { context } = run.state;
    const { proposal } = context;
    const { outputs, skipped } = earlierThan(context, number);
    const placed = <From extends Omit<Output, 'text'>>(from: From) => ({ run: proposal.id, ...from });
    return {
      ...proposal,
      id: newId(),
      outcome: 'route',
      complexity: 'simple',
      steps: [to],
      previous: undefined,
      earlier: { outputs: outputs.map((output) => placed(readIn(run, output))), skipped: skipped.map(placed) },
      yes: false,
      separable: false,
      parallel: false,
    };
  }

  #withTerms(step: RoutedStep): PlannedStep {
    const terms = termsOf(this.agent(step.agent), step.task, this.#workspace.place);
    if (!this.#local) terms.unavailable = undefined;
    return Object.assign({}, step, { terms });
  }
}
