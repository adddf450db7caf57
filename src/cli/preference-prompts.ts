import { loadRegistry } from '../registry/load.ts';
import type { Chosen } from '../registry/own-file.ts';
import type { Place } from '../registry/place.ts';
import { RouteslipError } from '../support/errors.ts';
import { packaged } from '../support/paths.ts';
import { oneLine } from '../support/text.ts';
import { confirm, readKey } from './keys.ts';
import { type Choice, chosen, keyWords, menuPrompt } from './menu.ts';
import { note } from './output.ts';

/** Leaving a question leaves the command. */
async function ask(prompt: string, words?: readonly string[]): Promise<string> {
  const answer = await readKey(prompt, words);
  if (answer === undefined) throw new RouteslipError('refused', 'Stopped. Nothing was written.');
  return answer;
}

const MODES: (Choice & { mode: Chosen['routingMode'] })[] = [
  { mode: 'context', words: ['unsure'], label: 'when unsure' },
  { mode: 'ask', words: ['always'], label: 'always' },
  { mode: 'auto', words: ['never'], label: 'never' },
];

/** The questions of `init`. */
export async function askForPreferences(place: Place): Promise<Chosen> {
  if (!(await confirm('Set routing preferences now?', { ask }))) return {};
  note('When should routeslip ask who takes a task?');
  const routingMode = chosen(MODES, await ask(menuPrompt(MODES), keyWords(MODES)))?.mode;
  const showReasoning = await confirm('Say why each agent was chosen?', { ask });

  const { agents } = await loadRegistry({ ...place, agentsFile: packaged('agents.yaml'), packaged: true });
  const plugins = [...new Set(agents.flatMap(({ plugin }) => plugin ?? []))].sort();
  if (plugins.length === 0) return { routingMode, showReasoning };
  note(['Your plugins:', ...plugins.map((plugin, at) => `  ${at + 1}. ${oneLine(plugin)}`)]);
  const priorityOrder = await pickSome('Which come first when several agents fit?', plugins);
  return {
    routingMode,
    showReasoning,
    priorityOrder,
    excludePlugins: await pickSome('Which should be left out?', plugins),
  };
}

async function pickSome(question: string, plugins: string[]): Promise<string[] | undefined> {
  for (;;) {
    const replies = (await ask(`${question} (numbers or names; Enter for none) `)).match(/[^\s,]+/g);
    if (!replies) return undefined;
    const picked = replies.map((reply) =>
      /^\d+$/.test(reply) ? plugins[Number(reply) - 1] : plugins.find((name) => name === reply),
    );
    if (picked.every((name) => name !== undefined)) return [...new Set(picked)];
    note(`Give numbers from 1 to ${plugins.length}, such as "2 1".`);
  }
}
