/**
 * Times the whole process of `routeslip hook` and `routeslip route` beside `node -e 0`, in turns and in a cleared
 * environment. Build first, then: npx tsx bench/hook.ts [ROUNDS]
 */
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { packaged } from '../src/support/paths.ts';
import { printTable } from './routing/markdown.ts';
import { promptFor, skillName, writeSkills } from './skills.ts';

const ROUNDS = Number(process.argv[2] ?? 101);
const bin = packaged('dist/cli/routeslip.cjs');
const root = mkdtempSync(join(tmpdir(), 'routeslip-bench-'));

const median = (times: number[]): number => times.sort((one, other) => one - other)[times.length >> 1]!;

function rowsFor(count: number): string[][] {
  const HOME = join(root, `home-${count}`);
  const cwd = join(HOME, 'work', 'project');
  mkdirSync(join(cwd, '.git'), { recursive: true });
  writeSkills(join(HOME, '.claude', 'skills'), count);
  const node = (args: string[], event = {}) =>
    execFileSync(process.execPath, args, { cwd, env: { HOME }, input: JSON.stringify({ cwd, ...event }) }).toString();
  const hook = (prompt: string) => node([bin, 'hook'], { hook_event_name: 'UserPromptSubmit', prompt });

  /** Each is given a skill's place, and says whether it chose that skill. The prompt differs in each round. */
  const cases: Record<string, (at: number) => boolean> = {
    'node -e 0': () => node(['-e', '0']) === '',
    hook: (at) => hook(promptFor(at)).includes(skillName(at)),
    'hook, two steps': (at) => hook(`${promptFor(at)}, then ${promptFor(at + 13)}`).includes(skillName(at + 13)),
    route: (at) => node([bin, 'route', '--json', promptFor(at)]).includes(skillName(at)),
  };
  node([bin, 'agents']);
  const results = Object.entries(cases).map(([name, run]) => ({ name, run, times: [] as number[], right: 0 }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const result of results) {
      const start = performance.now();
      result.right += Number(result.run((round * 7) % (count - 13)));
      result.times.push(performance.now() - start);
    }
  }
  const bare = median(results[0]!.times);
  return results.map(({ name, times, right }, at) => [
    count.toLocaleString('en'),
    name,
    median(times).toFixed(1),
    (median(times) / bare).toFixed(2),
    at === 0 ? '' : `${right} of ${ROUNDS}`,
  ]);
}

try {
  console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}, medians of ${ROUNDS}\n`);
  printTable(['Skills', 'Process', 'Milliseconds', 'Times bare Node', 'Named the skill'], [150, 1000].flatMap(rowsFor));
} finally {
  rmSync(root, { recursive: true, force: true });
}
