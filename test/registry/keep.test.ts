import { lstatSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { keepExample } from '../../src/registry/keep.ts';
import { grantTrust, isTrusted } from '../../src/registry/trust.ts';
import { site } from './support.ts';

async function kept(text, request = 'new one') {
  const { file, place, load } = site({ 'agents.yaml': text });
  expect(await keepExample(place(), (await load()).agents[0], request)).toBe(file);
  return readFileSync(file, 'utf8');
}

const head = '# Ours\nagents:\n\n  -   name: a   # first\n      description: A\n';
const tail = '\n  # Next\n  -   name: b\n      description: B\n';

test.each([
  ['', '      examples:\n        - new one\n'],
  ['      examples:\n', '      examples:\n        - new one\n'],
  ['      examples: []\n', '      examples:\n        - new one\n'],
  ['      examples: old\n', '      examples:\n        - old\n        - new one\n'],
  ["      examples: [ 'old' ] # few\n", `      examples: [ 'old', "new one" ] # few\n`],
  ['      examples:\n      - old # why\n', '      examples:\n      - old # why\n      - new one\n'],
  ['      examples:\n      - |\n        old\n', '      examples:\n      - |\n        old\n      - new one\n'],
  ['      examples: [new one]\n', '      examples: [new one]\n'],
  [
    '      triggers: [\n        x, # y\n       ]\n',
    '      triggers: [\n        x, # y\n       ]\n      examples:\n        - new one\n',
  ],
])('changes only the examples in %j', async (before, after) => {
  expect(await kept(head + before + tail)).toBe(head + after + tail);
  const windows = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
  expect(await kept(windows(head + before + tail))).toBe(windows(head + after + tail));
});

test.each([undefined, 2])('leaves JSON valid (indent %s)', async (indent) => {
  const agent = { name: 'a', description: 'A' };
  const text = await kept(await kept(JSON.stringify({ agents: [agent] }, null, indent)), 'say "two"');
  expect(JSON.parse(text)).toEqual({ agents: [{ ...agent, examples: ['new one', 'say "two"'] }] });
});

test('any request reads back as it was given', async () => {
  const pieces = fc.constantFrom(
    'a',
    ': ',
    ' #',
    '\n',
    '\r',
    '"',
    "'",
    '- ',
    '[',
    '}',
    '\\',
    '\0',
    'é',
    '1',
    'null',
    '*',
    '\u2028',
  );
  const requests = fc.array(pieces, { maxLength: 8 }).map((parts) => parts.join('').trim() || 'true');
  await fc.assert(
    fc.asyncProperty(requests, fc.constantFrom('', '      examples: [x]\n'), async (request, examples) => {
      const { agents } = await site({ 'agents.yaml': await kept(head + examples + tail, request) }).load();
      expect(agents[0].examples.at(-1)).toBe(request);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('refuses an edit that would reach another agent', async () => {
  const text =
    'agents:\n  - { name: a, description: A, examples: &both [x] }\n  - { name: b, description: B, examples: *both }';
  await expect(kept(text)).rejects.toThrow('by hand');
});

test('writes through a link', async () => {
  const { cwd, file, place, load } = site({ 'real.yaml': head });
  symlinkSync(join(cwd, 'real.yaml'), file);
  await keepExample(place(), (await load()).agents[0], 'linked');
  expect(lstatSync(file).isSymbolicLink()).toBe(true);
  expect((await load()).agents[0].examples).toEqual(['linked']);
});

test('copies the packaged agents into a project that has no file, and keeps its trust', async () => {
  const { file, place, load } = site();
  const before = await load();
  grantTrust(place(), before.runnable);
  expect(await keepExample(place(), before.agents[1], 'mine')).toBe(file);
  const after = await load();
  expect(after.agents.map(({ name }) => name)).toEqual(before.agents.map(({ name }) => name));
  expect(after.agents[1].examples).toEqual([...before.agents[1].examples, 'mine']);
  expect(isTrusted(place(), after.runnable)).toBe(true);
});
