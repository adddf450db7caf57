/** What the files in hand say about which agent suits. */
import { isAbsolute, relative } from 'node:path';
import type { Capability } from '../../registry/capabilities.ts';
import type { Agent, Settings } from '../../registry/schema.ts';
import { RouteslipError } from '../../support/errors.ts';
import type { Rule } from './rules.ts';
import { meritIn } from './traits.ts';

/** By the end of a file's name, the first match winning: the kind of work, and words that its specialists use. */
// biome-ignore format: it is a table
const FILE_TYPES: [RegExp, Capability | undefined, string[]][] = [
  [/([._](test|spec)\.\w+|(^|\/)test_\w{1,99}\.py)$/, 'testing', []],
  [/\.(unity|prefab)$/, 'game-development', ['unity']],
  [/\.cs$/, 'game-development', ['c#', 'csharp', 'dotnet', 'unity']],
  [/\.(gd|tscn)$/, 'game-development', ['godot']],
  [/\.(uasset|uproject)$/, 'game-development', ['unreal']],
  [/\.[jt]sx$/, 'frontend-development', ['react']],
  [/\.vue$/, 'frontend-development', ['vue']],
  [/\.svelte$/, 'frontend-development', ['svelte']],
  [/\.(s?css|less|html)$/, 'frontend-development', ['css']],
  [/\.py$/, 'backend-development', ['python', 'django', 'fastapi']],
  [/\.go$/, 'backend-development', ['golang', 'go']],
  [/\.[cm]?ts$/, 'backend-development', ['typescript']],
  [/\.[cm]?js$/, undefined, ['javascript']],
  [/\.rs$/, 'backend-development', ['rust']],
  [/\.java$/, 'backend-development', ['java', 'spring']],
  [/\.rb$/, 'backend-development', ['ruby', 'rails']],
  [/\.php$/, 'backend-development', ['php', 'laravel']],
  [/\.kts?$/, undefined, ['kotlin', 'android']],
  [/\.swift$/, undefined, ['swift', 'ios']],
  [/\.(c|cc|cpp|h|hpp)$/, undefined, ['c++', 'cpp']],
  [/\.(sql|prisma)$/, 'database', ['sql']],
  [/\.tf$/, 'deployment', ['terraform']],
  [/(dockerfile|compose\.ya?ml)$/, 'deployment', ['docker']],
  [/\.(mdx?|rst)$/, 'documentation', ['markdown']],
];

const MOST_FILES = 200;
const inHand = (files: readonly string[]): string[] =>
  files.slice(0, MOST_FILES).map((file) => file.slice(-500).replaceAll('\\', '/'));

/** An agent earns a point for each file that its kind of work suits, and two for each whose language it names. */
export function byFileType(files: readonly string[]): Rule {
  const typed = inHand(files).flatMap((file) => {
    const type = FILE_TYPES.find(([ending]) => ending.test(file.toLowerCase()));
    return type ? [{ file, capability: type[1], words: type[2] }] : [];
  });
  function pointsOf({ name, description, capabilities }: Agent): number[] {
    const own = new Set(`${name} ${description}`.toLowerCase().match(/[a-z0-9#+]+/g));
    return typed.map(
      ({ capability, words }) =>
        Number(capability !== undefined && capabilities.includes(capability)) +
        2 * Number(words.some((word) => own.has(word))),
    );
  }
  return {
    merit: (agent) => pointsOf(agent).reduce((sum, points) => sum + points, 0),
    why: (agent) => `it suits the file context (${typed[pointsOf(agent).findIndex(Boolean)]?.file})`,
  };
}

const MATCHING_MILLISECONDS = 500;

/** A pattern with many wildcards can backtrack for ever, and any project may supply one. */
async function briefly(work: () => void): Promise<void> {
  const { runInNewContext } = await import('node:vm');
  try {
    runInNewContext('work()', { work }, { timeout: MATCHING_MILLISECONDS });
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw cause;
    throw new RouteslipError('config', 'A filePattern in contextRules is too slow to match. Use fewer wildcards.');
  }
}

/** The user's `contextRules` that match a file, in the order written. */
export async function byContextRule(
  rules: Settings['contextRules'],
  files: readonly string[],
  cwd?: string,
): Promise<Rule> {
  const paths = inHand(files.map((file) => (cwd && isAbsolute(file) ? relative(cwd, file) : file)));
  const matched: { filePattern: string; preferPlugins: string[]; file: string }[] = [];
  if (rules.length > 0 && paths.length > 0) {
    const { default: picomatch } = await import('picomatch');
    await briefly(() => {
      for (const rule of rules) {
        const matches = picomatch(rule.filePattern, { dot: true, basename: !rule.filePattern.includes('/') });
        const file = paths.find((path) => matches(path.replace(/^\.\//, '')));
        if (file) matched.push({ ...rule, file });
      }
    });
  }
  const order = matched.flatMap(({ preferPlugins }) => preferPlugins);
  return {
    merit: (agent) => meritIn(order, agent),
    why(agent) {
      const rule = matched.find(({ preferPlugins }) => meritIn(preferPlugins, agent) > 0);
      return `your contextRules prefer it for the file context (${rule?.file} matches ${rule?.filePattern})`;
    },
  };
}
