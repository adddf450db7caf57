import type { Run } from '../../../machines/values.ts';
import type { Coordinator, CoordinatorOptions } from '../../runs/api.ts';
import { RouteslipError } from '../../support/errors.ts';

/** What the tools work with for as long as one host is attached. */
export class Attachment {
  readonly #options: CoordinatorOptions;
  readonly #shown = new Map<string, number>();
  #opening: Promise<Coordinator> | undefined;
  #closed = false;
  #asking = false;

  constructor(options: Pick<CoordinatorOptions, 'agents' | 'cwd' | 'vouched'>) {
    this.#options = { ...options, requireTrust: true, log: true };
  }

  get closed(): boolean {
    return this.#closed;
  }

  /** Opened on first use, so that a host starts without the store, and opened anew after a failure. */
  async coordinator(): Promise<Coordinator> {
    if (this.#closed) throw new RouteslipError('refused', 'routeslip is shutting down.');
    this.#opening ??= import('../../runs/coordinator.ts').then((module) => module.createCoordinator(this.#options));
    return this.#opening.catch((error) => {
      this.#opening = undefined;
      throw error;
    });
  }

  /** Notes the plan that the host is given, so that an approval which names no revision binds to that one. */
  show({ id, revision, status, summary }: Run): void {
    this.#asking = summary === undefined && status !== 'running';
    if (summary === undefined) this.#shown.set(id, revision);
    else this.#shown.delete(id);
  }

  revisionShown(id: string): number | undefined {
    return this.#shown.get(id);
  }

  /** True once after the host was given a run that waits: what the person says next may be its answer. */
  takeQuestion(): boolean {
    const asking = this.#asking;
    this.#asking = false;
    return asking;
  }

  /** Cancels running steps and waits for them to stop. Their runs then await recovery. */
  async close(): Promise<void> {
    this.#closed = true;
    await (await this.#opening?.catch(() => undefined))?.close();
  }
}
