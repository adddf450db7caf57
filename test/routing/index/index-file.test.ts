import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { locate } from '../../../src/registry/place.ts';
import { indexPath, openCatalog, peekCatalog } from '../../../src/routing/catalog.ts';
import { pack, unpack } from '../../../src/routing/index/pack.ts';
import { scratch } from '../../support/sandbox.ts';

const agents = [
  { name: '__proto__', description: 'Bakes bread', triggers: ['knead'] },
  { name: 'übersetzer', description: 'Translates 文本' },
];

function project(state = 'state') {
  const cwd = scratch();
  const write = (list) => writeFileSync(join(cwd, 'agents.yaml'), JSON.stringify({ discover: false, agents: list }));
  write(agents);
  const place = locate({ cwd, env: { HOME: cwd, ROUTESLIP_HOME: join(cwd, state) } });
  return { place, write, file: indexPath(place) };
}

const ranked = (catalog) => catalog.ranker.byWords({ text: 'knead the bread and translate' }).ranked;

test('a saved index gives what the fresh build gave, and is not written again', async () => {
  const { place, file } = project();
  expect(peekCatalog(place)).toBeUndefined();
  const built = await openCatalog(place);
  const { ino } = statSync(file);
  const read = await openCatalog(place);
  expect(ranked(read)).toEqual(ranked(built));
  expect(read.agents()).toMatchObject(agents);
  expect([read.agent('__proto__').description, read.agent('constructor')]).toEqual(['Bakes bread', undefined]);
  expect(statSync(file).ino).toBe(ino);
  expect(readdirSync(dirname(file))).toHaveLength(1);
});

test('an edit makes it stale; peeking leaves it so, and opening rebuilds it', async () => {
  const { place, write } = project();
  await openCatalog(place);
  write([{ name: 'cook', description: 'Bakes bread' }]);
  expect(peekCatalog(place).isStale()).toBe(true);
  expect(ranked(await openCatalog(place))[0].agent).toBe('cook');
  expect(peekCatalog(place).names).toEqual(['cook']);
});

test.each([
  ['emptied', () => Buffer.alloc(0)],
  ['cut short', (bytes) => bytes.subarray(0, bytes.length >> 2)],
  ['overwritten', () => Buffer.from('not an index '.repeat(99))],
  ['zeroed after its header', (bytes) => bytes.fill(0, 16)],
  ["another build's", (bytes) => bytes.fill(7, 0, 8)],
])('an index that is %s is rebuilt', async (_, damage) => {
  const { place, file } = project();
  const expected = ranked(await openCatalog(place));
  writeFileSync(file, damage(readFileSync(file)));
  expect(peekCatalog(place)).toBeUndefined();
  expect(ranked(await openCatalog(place))).toEqual(expected);
  expect(peekCatalog(place)).toBeDefined();
});

test('no flipped bit changes a ranking', async () => {
  const { place, file } = project();
  const expected = ranked(await openCatalog(place));
  const whole = readFileSync(file);
  const flips = fc.asyncProperty(fc.nat(whole.length - 1), fc.nat(7), async (at, bit) => {
    const bytes = Buffer.from(whole);
    bytes[at] ^= 1 << bit;
    writeFileSync(file, bytes);
    const catalog = await openCatalog(place);
    expect([ranked(catalog), catalog.agents()]).toMatchObject([expected, agents]);
  });
  await fc.assert(flips, { seed: 1, numRuns: 60 });
});

test('a state folder that cannot be written still routes, unless saving was the point', async () => {
  const { place } = project('agents.yaml/state');
  expect(ranked(await openCatalog(place))[0].agent).toBe('__proto__');
  await expect(openCatalog(place, { save: 'or-fail' })).rejects.toThrow(/cannot be saved.*ROUTESLIP_HOME/);
});

test('a packed tree comes back as views on its one buffer', () => {
  const tree = { odd: Uint8Array.of(1, 2, 3), inner: { wide: Float64Array.of(0.1), none: new Int32Array() } };
  const bytes = pack(tree);
  expect(unpack(bytes)).toEqual(tree);
  expect(unpack(bytes).inner.wide.buffer).toBe(bytes.buffer);
});
