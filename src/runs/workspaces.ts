/** Which agents a run sees, and whether it may dispatch to them. */
import type { Proposal } from '../../machines/facts.ts';
import { locate, type Place } from '../registry/place.ts';
import { requireTrust } from '../registry/trust.ts';
import { catalogOf, openCatalog } from '../routing/catalog.ts';
import type { Catalog } from '../routing/catalog-types.ts';
import { RouteslipError } from '../support/errors.ts';
import type { CoordinatorOptions } from './api.ts';

export interface Workspace {
  place: Place;
  catalog: Catalog;
  /** As a proposal records it. */
  agentsFile: Proposal['agentsFile'];
}

type Options = Pick<CoordinatorOptions, 'agents' | 'settings' | 'cwd' | 'env' | 'requireTrust' | 'vouched'>;

const cachedCatalogs = 8;

export class Workspaces {
  readonly place: Place;
  readonly #options: Options;
  readonly #catalogs = new Map<string, Catalog>();
  #listed: Promise<Workspace> | undefined;

  constructor(options: Options) {
    const { agents, cwd, env } = options;
    if (agents !== undefined && typeof agents !== 'string' && !Array.isArray(agents)) {
      throw new RouteslipError('usage', '"agents" must be a list of agents or the path of an agents.yaml.');
    }
    this.#options = options;
    this.place = locate({ cwd, env, agentsFile: typeof agents === 'string' ? agents : undefined });
  }

  /** This coordinator's own agents, as they are now. A catalog that the caller has just `seen` is not checked again. */
  own(seen?: Catalog): Promise<Workspace> {
    const { agents, settings } = this.#options;
    const { cwd, agentsFile } = this.place;
    if (!Array.isArray(agents)) return this.#open(cwd, agents === undefined ? null : agentsFile, seen);
    this.#listed ??= import('../registry/load.ts').then(async ({ registryOf }) => ({
      place: this.place,
      catalog: await catalogOf(registryOf(agents, settings), this.place.state),
      agentsFile: undefined,
    }));
    return this.#listed;
  }

  /** The agents of the place where a run was submitted, as they are now. */
  async of({ id, cwd, agentsFile }: Proposal, seen?: Catalog): Promise<Workspace> {
    if (agentsFile !== undefined) return this.#open(cwd, agentsFile, seen);
    if (this.#options.agents !== undefined) return this.own(seen);
    throw new RouteslipError('refused', `The agents of run ${id} were given in code. Continue it from that program.`);
  }

  /** Whether the caller takes on itself what is otherwise a matter of the user's trust. */
  vouchesFor({ place, catalog }: Workspace): boolean {
    const { requireTrust, vouched } = this.#options;
    return !requireTrust || (catalog.runnable === vouched && place.root === this.place.root);
  }

  checkTrust(workspace: Workspace): void {
    if (!this.vouchesFor(workspace)) requireTrust(workspace.place, workspace.catalog.runnable);
  }

  async #open(cwd: string, agentsFile: string | null, seen?: Catalog): Promise<Workspace> {
    const place = locate({ cwd, env: this.place.env, agentsFile: agentsFile ?? undefined });
    const key = `${place.cwd}\0${place.agentsFile}`;
    let catalog = this.#catalogs.get(key);
    if (!catalog || (catalog !== seen && catalog.isStale())) {
      catalog = await openCatalog(place);
      if (this.#catalogs.size >= cachedCatalogs) this.#catalogs.clear();
      this.#catalogs.set(key, catalog);
    }
    return { place, catalog, agentsFile: place.packaged ? null : place.agentsFile };
  }
}
