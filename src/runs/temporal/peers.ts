import { createRequire } from 'node:module';
import { RouteslipError } from '../../support/errors.ts';

const peers = ['client', 'worker', 'workflow', 'activity'].map((name) => `@temporalio/${name}`);

/** Temporal's packages are optional peers. Call this before importing anything else of this folder. */
export function requirePeers(role: 'client' | 'worker'): void {
  try {
    for (const peer of role === 'client' ? peers.slice(0, 1) : peers) createRequire(import.meta.url).resolve(peer);
  } catch {
    const command = `npm install ${peers.map((peer) => `${peer}@1.28`).join(' ')}`;
    throw new RouteslipError(
      'config',
      `Temporal's packages are not installed. Beside routeslip (add -g if it is global), run:\n${command}`,
    );
  }
}
