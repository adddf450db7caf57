import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { registryOf } from '../../../src/registry/load.ts';
import { profileOf } from '../../../src/routing/index/profile.ts';
import { sketchAgents } from '../../../src/routing/meaning/agent-sketches.ts';
import { importanceOf, sketchOf, tokenMatch } from '../../../src/routing/meaning/sketch.ts';
import { dot, normalise } from '../../../src/routing/meaning/vectors.ts';
import { scratch } from '../../support/sandbox.ts';

const vectorOf = (seed) =>
  normalise(Float32Array.from(fc.sample(fc.noBias(fc.integer({ min: -999, max: 999 })), { seed, numRuns: 384 })));
const tokenOf = (id) => ({ id, vector: vectorOf(id) });
const textOf = (...tokens) => ({ vector: vectorOf(0), tokens });

describe('a sketch', () => {
  test('keeps the angle between two tokens', () => {
    for (const share of [0.3, 1, 3]) {
      const [one, other] = [vectorOf(1), vectorOf(2)];
      const between = normalise(one.map((value, at) => share * value + other[at]));
      const [match] = tokenMatch(sketchOf([textOf(tokenOf(1))]), sketchOf([textOf({ id: 9, vector: between })]));
      expect(Math.abs(match - dot(one, between))).toBeLessThan(0.12);
    }
  });

  test('matches in both directions', () => {
    const [part, whole] = tokenMatch(sketchOf([textOf(tokenOf(1))]), sketchOf([textOf(...[1, 2].map(tokenOf))]));
    expect(part).toBe(1);
    expect(whole).toBeGreaterThanOrEqual(0.5);
    expect(whole).toBeLessThan(0.6);
  });

  test('of a request counts its longer tokens for more', () => {
    const request = textOf({ id: 1, vector: vectorOf(1).map((value) => 3 * value) }, tokenOf(2), tokenOf(2));
    const matchWith = (id) =>
      tokenMatch(sketchOf([request]), sketchOf([textOf(tokenOf(id))]), importanceOf(request))[0];
    expect(matchWith(1)).toBeCloseTo(0.9, 1);
    expect(matchWith(2)).toBeLessThan(0.25);
  });

  test('has one row for a repeated token', () => {
    expect(sketchOf([textOf(tokenOf(1), tokenOf(2)), textOf(tokenOf(1))], [1, 1]).signs).toHaveLength(2 * 12);
  });

  test('with no tokens matches nothing', () => {
    for (const match of tokenMatch(sketchOf([textOf()]), sketchOf([textOf(tokenOf(1))]))) expect(match).toBeCloseTo(0);
  });
});

describe("agents' sketches", () => {
  const baker = { name: 'baker', description: 'Bakes bread' };
  const tailor = { name: '__proto__', description: 'Mends coats', examples: ['sew this button'] };

  /** Sketches the agents, and tells which texts that took. */
  async function sketching(file, agents, checksum = 1) {
    const embedded = [];
    const embed = async (text) => ({ vector: vectorOf(embedded.push(text)), tokens: [tokenOf(text.length)] });
    const profiles = registryOf(agents).agents.map(profileOf);
    const sketches = await sketchAgents(profiles, { manifest: { checksum }, embed }, file);
    return { sketches, embedded: embedded.join('\n') };
  }

  test('are embedded once, and again only for an agent that changed', async () => {
    const file = join(scratch(), 'sketches');
    const first = await sketching(file, [baker, tailor]);
    expect(first.embedded).toContain('sew this button');
    expect(await sketching(file, [baker, tailor])).toEqual({ sketches: first.sketches, embedded: '' });
    const { embedded } = await sketching(file, [tailor, { ...baker, description: 'Bakes cakes' }]);
    expect(embedded).toContain('Bakes cakes');
    expect(embedded).not.toContain('coats');
  });

  test('of one registry outlast the indexing of another', async () => {
    const file = join(scratch(), 'sketches');
    await sketching(file, [baker]);
    await sketching(file, [tailor]);
    expect((await sketching(file, [baker])).embedded).toBe('');
  });

  test('are not taken from another model, or from a damaged file', async () => {
    const file = join(scratch(), 'sketches');
    await sketching(file, [baker]);
    expect((await sketching(file, [baker], 2)).embedded).toContain('bread');
    const bytes = readFileSync(file);
    bytes[bytes.length - 100] ^= 1;
    writeFileSync(file, bytes);
    expect((await sketching(file, [baker], 2)).embedded).toContain('bread');
  });

  test('are made even where they cannot be kept', async () => {
    const notAFolder = join(scratch(), 'file');
    writeFileSync(notAFolder, '');
    expect((await sketching(join(notAFolder, 'sketches'), [baker])).sketches[0].centre).toHaveLength(384);
  });
});
