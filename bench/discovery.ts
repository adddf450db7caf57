/**
 * Times discovery on a made-up home folder. Each figure is the median of several fresh processes, so nothing is warm
 * but the operating system's file cache. Run it with: npm run bench -- discovery
 */
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'rolldown';
import { loadRegistry } from '../src/registry/load.ts';
import { locate } from '../src/registry/place.ts';
import { packaged } from '../src/support/paths.ts';
import { bin, elapsed, folderWith, median, node, printTable } from './support.ts';

const ROUNDS = 9;
const root = folderWith({});

let seed = 1;
function random(below: number): number {
  seed = (seed * 48271) % 2147483647;
  return seed % below;
}

/** Words from a vocabulary of 6,000, the first ones the most often. */
const prose = (words: number): string =>
  Array.from({ length: words }, () => `w${random(random(6000) + 1).toString(36)}ing`).join(' ');

/** Half skills, a third agents and the rest commands. One in ten is not valid YAML, and one in ten is folded. */
function definition(at: number): [path: string, text: string] {
  const description =
    at % 10 === 0 ? `Use when: ${prose(50)}` : at % 10 === 1 ? `>\n  ${prose(25)}\n  ${prose(25)}` : prose(50);
  const text = `---\nname: entry-${at}\ndescription: ${description}\ntools: Read, Grep\n---\n${`${prose(12)}\n`.repeat(80)}`;
  const path = [`skills/entry-${at}/SKILL.md`, `agents/entry-${at}.md`, `commands/group-${at % 7}/entry-${at}.md`];
  return [path[[0, 0, 0, 1, 1, 2][at % 6]!]!, text];
}

function homeWith(count: number) {
  const HOME = join(root, `home-${count}`);
  for (let at = 0; at < count; at++) {
    const [path, text] = definition(at);
    mkdirSync(dirname(join(HOME, '.claude', path)), { recursive: true });
    writeFileSync(join(HOME, '.claude', path), text);
  }
  return { HOME, ROUTESLIP_HOME: join(root, `state-${count}`) };
}

const typical = (measure: () => number): number => median(Array.from({ length: ROUNDS }, measure));
const bare = { cwd: root, env: {} };

/** One first call of the freshness check, as the prompt hook makes it. */
async function freshnessCheck(count: number): Promise<number> {
  const { paths, stamps } = (await loadRegistry(locate({ cwd: root, env: homeWith(count) }))).fingerprint;
  const bundle = join(root, 'fingerprint.cjs');
  await build({
    input: packaged('src/registry/fingerprint.ts'),
    platform: 'node',
    output: { file: bundle, format: 'cjs' },
  });
  writeFileSync(join(root, 'fingerprint.json'), JSON.stringify({ paths, stamps: [...stamps] }));
  const script = `const { isFresh } = require('./fingerprint.cjs'), fingerprint = require('./fingerprint.json');
    const start = performance.now();
    if (!isFresh(fingerprint)) throw new Error('stale');
    const time = performance.now() - start;
    console.log(time);`;
  return typical(() => Number(node(['-e', script], bare)));
}

const env = homeWith(2000);
const list = () => node([bin, 'agents', '--json'], { cwd: root, env });
if (JSON.parse(list()).agents.length !== 2010) throw new Error('Some definitions were not found.');
const after = (change: () => void) => () => {
  change();
  return elapsed(list);
};
const [path, text] = definition(0);
const milliseconds = {
  '`node -e 0`': typical(() => elapsed(() => node(['-e', '0'], bare))),
  '`agents --json`, 2,000 definitions, no index': typical(
    after(() => rmSync(env.ROUTESLIP_HOME, { recursive: true, force: true })),
  ),
  'The same, one definition edited': typical(after(() => writeFileSync(join(env.HOME, '.claude', path), text))),
  'The same, nothing changed': typical(() => elapsed(list)),
  'The freshness check alone, 1,000 definitions': await freshnessCheck(1000),
};
printTable(
  ['Discovery', 'ms'],
  Object.entries(milliseconds).map(([name, time]) => [name, time.toFixed(1)]),
);
