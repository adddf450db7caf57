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

/** A definition's text. */
export const definition = (name, description = `Does ${name}.`, more = '') =>
  `---\nname: ${name}\ndescription: ${description}\n${more}---\nThe body of ${name}.\n`;

/** Installs plugins as Claude Code does, each as `{ 'agents/a.md': text }`, and enables them for the user. */
export function installPlugins(home, plugins, enabled = {}) {
  const folderOf = (name) => join(home, '.claude/plugins/cache/market', name, '1.0.0');
  const names = Object.keys(plugins);
  const byId = (valueFor) => Object.fromEntries(names.map((name) => [`${name}@market`, valueFor(name)]));
  for (const name of names) writeFiles(folderOf(name), { '.claude-plugin/plugin.json': { name }, ...plugins[name] });
  writeFiles(home, {
    '.claude/plugins/installed_plugins.json': {
      version: 2,
      plugins: byId((name) => [{ scope: 'user', installPath: folderOf(name), version: '1.0.0' }]),
    },
    '.claude/settings.json': { enabledPlugins: { ...byId(() => true), ...enabled } },
  });
  return folderOf;
}

/** What a site discovers: its agents by name, and its problems as "the file's end: the message". */
export async function discovered({ load, cwd, home }) {
  const { agents, problems } = await load();
  const own = agents.filter(({ origin }) => origin !== 'packaged');
  const short = (text) => text.replaceAll(cwd, '.').replaceAll(home, '~');
  return {
    names: own.map(({ name }) => name).sort(),
    agent: (name) => own.find((agent) => agent.name === name),
    problems: problems.map(({ file, message }) => short(`${file}: ${message}`)),
  };
}
