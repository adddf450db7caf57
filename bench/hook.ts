/**
 * Times the whole process of `routeslip hook` and `routeslip route` beside `node -e 0`, in turns and in a cleared
 * environment. Build first, then: npx tsx bench/hook.ts [ROUNDS]
 */
import { join } from 'node:path';
import { promptFor, skillName, writeSkills } from './skills.ts';
import { bin, elapsed, median, node, printTable, sandbox } from './support.ts';

const ROUNDS = Number(process.argv[2] ?? 101);
/** How far a prompt's second skill is from its first. */
const APART = 13;

function rowsFor(count: number): string[][] {
  const place = sandbox({ '.git/HEAD': '' });
  writeSkills(join(place.env.HOME!, '.claude', 'skills'), count);
  const hook = (prompt: string) =>
    node([bin, 'hook'], place, JSON.stringify({ cwd: place.cwd, hook_event_name: 'UserPromptSubmit', prompt }));

  /** Each is given a skill's place, which differs in each round, and says whether it named that skill. */
  const cases: Record<string, (at: number) => boolean> = {
    'node -e 0': () => node(['-e', '0'], place, '{}') === '',
    hook: (at) => hook(promptFor(at)).includes(skillName(at)),
    'hook, two steps': (at) => hook(`${promptFor(at)}, then ${promptFor(at + APART)}`).includes(skillName(at)),
    route: (at) => node([bin, 'route', '--json', promptFor(at)], place, '{}').includes(skillName(at)),
  };
  node([bin, 'index'], place);
  const results = Object.entries(cases).map(([name, run]) => ({ name, run, times: [] as number[], named: 0 }));
  for (let round = 0; round < ROUNDS; round++) {
    const at = (round * 7) % (count - APART);
    for (const result of results) result.times.push(elapsed(() => result.run(at) && result.named++));
  }
  const bare = median(results[0]!.times);
  return results.map(({ name, times, named }, at) => [
    count.toLocaleString('en'),
    name,
    median(times).toFixed(1),
    (median(times) / bare).toFixed(2),
    at === 0 ? '' : `${named} of ${ROUNDS}`,
  ]);
}

printTable(['Skills', 'Process', 'Median ms', 'Times bare Node', 'Named the skill'], [150, 1000].flatMap(rowsFor));
