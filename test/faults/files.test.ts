// Users' files, mangled at random: each is read, or refused with a message of our own.
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseDefinition } from '../../src/registry/discovery/definition.ts';
import { readPlanFile } from '../../src/registry/plan-file.ts';
import { readCases } from '../../src/routing/evaluate-cases.ts';
import { refusal, site } from '../registry/support.ts';
import { writeFiles } from '../support/sandbox.ts';

const scraps = [
  ...'\n\r\t :,-?#&*!|>[]{}"\'\\%@`\0\ufeff\u00a0\u2028é😀',
  ...[
    '---\n',
    '\n  - ',
    ': ',
    '&a ',
    '*a',
    '<<: ',
    '!!set ',
    'null',
    '1e999',
    '__proto__',
    'constructor: x\n',
    '${configDir}',
  ],
];

/** The text, with a few pieces of it replaced by scraps of syntax. */
const mangled = (text) =>
  fc
    .array(fc.tuple(fc.nat(text.length), fc.nat(12), fc.constantFrom('', ...scraps)), { minLength: 1, maxLength: 3 })
    .map((edits) =>
      edits.reduce((now, [at, length, scrap]) => now.slice(0, at) + scrap + now.slice(at + length), text),
    );

const seeded = { seed: 8, numRuns: 60 };
const here = site();
const agents = `fallback: one
discover: false
run: &a { command: [node, "\${configDir}/a.js"], cost: 0.1 }
agents:
  - name: one
    description: Does one thing
    triggers: [go, "now"]
    retries: 1
  - { name: two, description: Other, run: [*a, { model: { name: m } }] }
`;

test.each([
  ['agents.yaml', agents, () => here.load()],
  ['plan.yaml', 'steps:\n  - agent: one\n    task: go\n  - { agent: two, task: "stop" }\n', readPlanFile],
  [
    'cases.jsonl',
    '{"request": "go", "expect": ["one"]}\n{"request": "no", "expect": []}\n',
    (file) => readCases(file, ['one']),
  ],
  ['.claude/smart-router.local.md', '---\nroutingMode: ask\npriorityOrder: [a, b]\n---\nNotes\n', () => here.load()],
])('%s', async (name, text, read) => {
  async function attempt(content) {
    writeFiles(here.cwd, { 'agents.yaml': 'discover: false', [name]: content });
    return read(join(here.cwd, name));
  }
  await attempt(text);
  const isNamed = (error) =>
    expect(error).toMatchObject({ name: 'RouteslipError', message: expect.stringContaining(name) });
  await fc.assert(
    fc.asyncProperty(mangled(text), async (content) => void (await attempt(content).catch(isNamed))),
    seeded,
  );
});

test('a definition has a description, or says why not', () => {
  const text = '---\nname: one\ndescription: >\n  Does "one"\n  thing\nuser-invocable: false\n---\n# Title\nText\n';
  function outcomeOf(content) {
    try {
      return parseDefinition(content, { toml: false, label: 'one', played: true }).description ? 'described' : '';
    } catch (error) {
      return error.message;
    }
  }
  fc.assert(
    fc.property(mangled(text), (content) =>
      /^(described|It has no description|Its frontmatter opens)/.test(outcomeOf(content)),
    ),
    seeded,
  );
});

test('a vast file is refused before it is parsed', async () => {
  expect(await refusal(`agents: [${'a,'.repeat(2e6)}`)).toContain('past the limit of 2,000,000 values');
});
