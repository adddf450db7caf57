import { onTestFinished } from 'vitest';
import { workshop } from '../cli/workshop.ts';
import { startServing } from './client.ts';

/** A server that is stopped when the test ends. */
export async function serve(place = workshop(), args = ['--trust'], options = {}) {
  const server = await startServing(place, args, options);
  onTestFinished(() => server.stop());
  return server;
}
