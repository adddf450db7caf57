import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { registryOf } from '../../../src/registry/load.ts';
import { catalogOf } from '../../../src/routing/catalog.ts';
import { repository, scratch } from '../../support/sandbox.ts';

/** A catalog of `{ name: description }` or `{ name: [description, ...triggers] }`. */
export function catalogWith(entries, settings = {}) {
  const agents = Object.entries(entries).map(([name, entry]) => {
    const [description, ...triggers] = [entry].flat();
    return { name, description, triggers };
  });
  return catalogOf(registryOf(agents, settings), scratch());
}

export function catalogFrom(file, overrides = {}, others = []) {
  const { agents, ...settings } = load(readFileSync(join(repository, file), 'utf8'));
  return catalogOf(registryOf([...agents, ...others], { ...settings, ...overrides }), scratch());
}

export const agentsOf = ({ steps }) => steps.map(({ agent }) => agent);
