/**
 * Times discovery on a made-up home folder. Each figure is the median of several fresh processes, so nothing is warm
 * but the operating system's file cache. Build first, then: npx tsx bench/discovery.ts
 */
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { build } from 'rolldown';
import { loadRegistry } from '../src/registry/load.ts';
import { locate } from '../src/registry/place.ts';
import { packaged } from '../src/support/paths.ts';

const ROUNDS = 9;
const root = mkdtempSync(join(tmpdir(), 'routeslip-bench-'));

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

const node = (args: string[], env = {}): string =>
  execFileSync(process.execPath, args, { cwd: root, env, encoding: 'utf8', maxBuffer: 2 ** 28 });

function elapsed(action: () => unknown): number {
  const start = performance.now();
  action();
  return performance.now() - start;
}

const median = (measure: () => number): number =>
  Array.from({ length: ROUNDS }, measure).sort((one, other) => one - other)[ROUNDS >> 1]!;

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
  return median(() => Number(node(['-e', script])));
}

try {
  const env = homeWith(2000);
  const list = () => node([packaged('dist/cli/routeslip.cjs'), 'agents', '--json'], env);
  if (JSON.parse(list()).agents.length !== 2010) throw new Error('Some definitions were not found.');
  const after = (change: () => void) => () => {
    change();
    return elapsed(list);
  };
  const [path, text] = definition(0);
  const milliseconds = {
    'node -e 0': median(() => elapsed(() => node(['-e', '0']))),
    'agents --json, 2,000 definitions, no index': median(
      after(() => rmSync(env.ROUTESLIP_HOME, { recursive: true, force: true })),
    ),
    'the same, one definition edited': median(after(() => writeFileSync(join(env.HOME, '.claude', path), text))),
    'the same, nothing changed': median(() => elapsed(list)),
    'freshness check alone, 1,000 definitions': await freshnessCheck(1000),
  };
  console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}, medians of ${ROUNDS}`);
  for (const [name, time] of Object.entries(milliseconds)) console.log(`${time.toFixed(1).padStart(8)} ms  ${name}`);
} finally {
  rmSync(root, { recursive: true, force: true });
}
