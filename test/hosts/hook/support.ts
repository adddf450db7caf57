import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { project } from '../../support/sandbox.ts';

export const definition = (name, description, more = '') =>
  `---\nname: ${name}\ndescription: ${description}\n${more}---\nDo it well.\n`;

export const skills = (folder) => ({
  [`${folder}/pdf-forms/SKILL.md`]: definition('pdf-forms', 'Fills in PDF forms and extracts their fields.'),
  [`${folder}/release-notes/SKILL.md`]: definition('release-notes', 'Drafts release notes from merged pull requests.'),
  [`${folder}/sql-tuning/SKILL.md`]: definition('sql-tuning', 'Speeds up slow SQL queries by adding indexes.'),
});

export const pdfPrompt = 'fill in the PDF form for my visa';

/** A project with three Claude Code skills and `files`. */
export function hooked(files = {}, env = {}) {
  const place = project({ ...skills('.claude/skills'), ...files }, env);
  const eventOf = (fields) => JSON.stringify({ cwd: place.cwd, hook_event_name: 'UserPromptSubmit', ...fields });
  // It starts elsewhere, so that only the event can say where the project is.
  const send = (fields, args = [], options = {}) =>
    place.cli(['hook', ...args], { cwd: place.env.HOME, input: eventOf(fields), ...options });
  const indexes = join(place.env.ROUTESLIP_HOME, 'indexes');

  return {
    ...place,
    eventOf,
    send,
    indexes,
    begin: () => send({ hook_event_name: 'SessionStart', source: 'startup' }),
    isClaimed: () => existsSync(indexes) && readdirSync(indexes).some((name) => name.endsWith('.claim')),
    /** The hint's text; empty when the hook is silent. */
    async hint(prompt, args = [], fields = {}) {
      const { code, stdout, stderr, json } = await send({ prompt, ...fields }, args);
      if (code !== 0 || stderr) throw new Error(`The hook ended with ${code}: ${stderr}`);
      return stdout && json().hookSpecificOutput.additionalContext;
    },
  };
}

export async function started(files, env) {
  const place = hooked(files, env);
  await place.cli(['agents']);
  return place;
}
