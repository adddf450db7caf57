import { join } from 'node:path';
import { loadRegistry } from '../../src/registry/load.ts';
import { locate } from '../../src/registry/place.ts';
import { cleanEnv, scratch, writeFiles } from '../support/sandbox.ts';

/** A project with `files`, for a user whose home holds `homeFiles`. */
export function site(files = {}, homeFiles = {}, extraEnv = {}) {
  const cwd = writeFiles(scratch(), files);
  const env = cleanEnv(extraEnv);
  const home = writeFiles(env.HOME, homeFiles);
  const place = (options = {}) => locate({ cwd, env, ...options });
  return { cwd, home, env, place, file: join(cwd, 'agents.yaml'), load: (memo) => loadRegistry(place(), memo) };
}

export const loadText = (text) => site({ 'agents.yaml': text }).load();

/** The message that a file is refused with, less its folder. */
export async function refusal(text) {
  const error = await loadText(text).then(
    () => undefined,
    (thrown) => thrown,
  );
  if (error?.name !== 'RouteslipError') throw error ?? new Error('The file was accepted.');
  return error.message.replace(/^.*?agents\.yaml/gm, 'agents.yaml');
}
