import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { isFresh } from '../../src/registry/fingerprint.ts';
import { registryOf } from '../../src/registry/load.ts';
import { readPlanFile } from '../../src/registry/plan-file.ts';
import { project, scratch, writeFiles } from '../support/sandbox.ts';
import { loadText, refusal, site } from './support.ts';

const one = (fields) => `agents:\n  - name: a\n    description: Does a.\n${fields.map((f) => `    ${f}\n`).join('')}`;
const first = async (text) => (await loadText(text)).agents[0];

describe('a good file', () => {
  test('shares the top-level run and fills in ${configDir}', async () => {
    const { cwd, load } = site({
      'agents.yaml': `run: { command: [node, "\${configDir}/any.js"] }
agents:
  - { name: a, description: A, check: [sh, "\${configDir}/ok.sh"] }
  - { name: b, description: B, run: [{ command: [own] }] }`,
    });
    const [a, b] = (await load()).agents;
    expect(a).toMatchObject({ run: [{ command: ['node', `${cwd}/any.js`] }], check: ['sh', `${cwd}/ok.sh`] });
    expect(b.run).toEqual([{ command: ['own'] }]);
  });

  test.each(['agents: []', '', '# nothing yet\n', 'agents:\n', '{"agents":[]}'])('%j has no agents', async (text) => {
    expect((await loadText(text)).agents).toEqual([]);
  });

  test.each([
    ['CRLF', one(['triggers: [x]']).replaceAll('\n', '\r\n')],
    ['a byte order mark', `\ufeff${one(['triggers: [x]'])}`],
    [
      'JSON with tabs',
      JSON.stringify({ agents: [{ name: 'a', description: 'Does a.', triggers: ['x'] }] }, null, '\t'),
    ],
    ['a string for a list', one(['triggers: x'])],
    ['a key left empty', one(['triggers: [x]', 'examples:', 'run:'])],
    ['a merged anchor', 'agents:\n  - <<: &base { triggers: [x] }\n    name: a\n    description: Does a.'],
  ])('reads the same with %s', async (_, text) => {
    expect(await first(text)).toMatchObject({ name: 'a', description: 'Does a.', triggers: ['x'], run: [] });
  });

  test('keeps numbers as they were written where text is due', async () => {
    const agent = await first(one(['triggers: 404', 'run: { command: [tool, 1.10, 007, true], timeout: "30" }']));
    expect(agent.triggers).toEqual(['404']);
    expect(agent.run).toEqual([{ command: ['tool', '1.10', '007', 'true'], timeout: 30 }]);
  });

  test('reads a runner with nothing after its key', async () => {
    const { run } = await first(one(['run:', '  - claude:', '    cost: 1', '  - codex: { model: }']));
    expect(run).toEqual([{ claude: {}, cost: 1 }, { codex: {} }]);
  });

  test('reads yes and no', async () => {
    expect(await first(one(['confirm: yes', 'idempotent: No']))).toMatchObject({ confirm: true, idempotent: false });
  });

  test('spells the fallback as its agent is spelt', async () => {
    expect((await loadText(`fallback: A\n${one([])}`)).settings.fallback).toBe('a');
  });
});

describe('a bad file', () => {
  test.each([
    [one(['trigers: [x]']), 'agents.yaml:4: agents[0].trigers is not a known key. Did you mean "triggers"?'],
    [
      `routingMode: aks\n`,
      'agents.yaml:1: routingMode should be one of auto, ask, context, but is "aks". Did you mean "ask"?',
    ],
    ['agents:\n  - name: a\n', 'agents.yaml:2: agents[0].description is missing.'],
    [
      one(['run:', '  - comand: [x]']),
      'agents.yaml:5: agents[0].run[0].comand is not a known key. Did you mean "command"?',
    ],
    [one(['run: { command: [x], timeout: soon }']), 'agents.yaml:4: agents[0].run.timeout should be a number'],
    [one(['run: { command: npm test }']), 'Write each item by itself, as in ["npm","test"].'],
    [one(['run: npm test']), 'Write a runner, as in { claude: {} } or { command: [npm, test] }.'],
    [one(['run: [claude]']), 'run[0] should be a mapping of keys to values, but is "claude". Write a runner'],
    [one(['run: { claude: {}, needs: [$KEY] }']), 'run.needs[0] should be the bare name of an environment variable'],
    [one(['triggers: lint, style']), 'Write each item by itself, as in ["lint","style"].'],
    [
      one(['examples:', '  - fix: this']),
      'agents.yaml:5: agents[0].examples[0] should be text, but is a mapping. Put quotes',
    ],
    [one(['intent: Use when: asked']), 'Put quotes around text that holds ": ".'],
    [one(['check: [node, ${configDir}/x.js]']), 'put quotes around a value that holds ${...}'],
    ['agents:\n\t- name: a\n', 'Indent with spaces, not tabs.'],
    [
      `${one([])}  - { name: a, description: Again }`,
      'agents.yaml:4: agents[1].name is a duplicate: "a" is already defined on line 2.',
    ],
    [
      'fallback: generl\nagents: [{ name: general, description: G }]',
      'agents.yaml:1: fallback is "generl", which names no agent. Did you mean "general"?',
    ],
    ['```yaml\nagents: []\n```', 'Remove the Markdown fence'],
    ['discover:\u00a0true\nagents: []', 'Line 1 holds a non-breaking space'],
    ['// ours\n{\n  "agents": []\n}', 'Remove the comment on line 1'],
    ['- name: a\n', 'Put "agents:" above it.'],
    ['agents: []\n---\nagents: []\n', 'several documents'],
    ['agents: &loop [*loop]', 'aliases expand past the limit'],
    ['__proto__: { discover: 3 }', 'agents.yaml:1: __proto__ is not a known key.'],
    [Buffer.from('\ufeffagents: []', 'utf16le'), 'Save it as UTF-8.'],
  ])('%j', async (text, message) => {
    expect(await refusal(text)).toContain(message);
  });

  test('does not repeat a key that was written in place of its variable', async () => {
    const message = await refusal(one(['run: { model: { name: m, key: sk-0123456789 } }']));
    expect(message).toContain('run.model.key should be the bare name of an environment variable');
    expect(message).not.toContain('0123456789');
  });

  test('is refused for its size before its content is judged', async () => {
    expect(await refusal({ agents: Array(20_001).fill({}) })).toContain('20001 agents are over the limit of 20,000');
  });
});

describe('a vast file is refused within a 512 MB heap', () => {
  const agent = (at, fields) => ({ name: `a${at}`, description: 'D', ...fields });
  const many = (fields) => Array.from({ length: 20_000 }, (_, at) => agent(at, fields));
  const times = (count, item) => Array(count).fill(item);

  test.each([
    ['agents[0] is past the limit of 100,000 values.', () => ({ agents: [agent(0, { triggers: times(1.9e6, 1) })] })],
    ['Apart from its agents, it is past the limit of 100,000 values.', () => ({ contextRules: times(1.9e6, 1) })],
    ['agents[0].run[0] should be a mapping', () => ({ agents: many({ run: times(88, 1) }) })],
    ['agents[0].triggers[0] should be text', () => ({ agents: many({ triggers: times(88, 1) }) })],
    ['already defined as agents[0]', () => ({ agents: many({ name: 'a', triggers: times(88, 'x') }) })],
  ])('%s', async (message, content) => {
    const { cli } = project({ 'agents.yaml': content() }, { NODE_OPTIONS: '--max-old-space-size=512' });
    expect(await cli(['route', 'review it'])).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  });
});

test('a file that was saved as agents.yml is found', async () => {
  const { agents } = await site({ 'agents.yml': 'agents: [{ name: own, description: Mine }]' }).load();
  expect(agents.map(({ name }) => name)).toEqual(['own']);
});

test('20,000 agents load', async () => {
  const entries = Array.from(
    { length: 20_000 },
    (_, at) => `  - name: a${at}\n    description: D\n    triggers: ${at}\n`,
  );
  expect((await loadText(`agents:\n${entries.join('')}`)).agents[19_999].triggers).toEqual(['19999']);
});

test('an edit of the same size right after a load is noticed', async () => {
  const { file, load } = site({ 'agents.yaml': one([]) });
  for (const letter of 'bcdefghijk') {
    const { fingerprint } = await load();
    expect(isFresh(fingerprint)).toBe(true);
    writeFileSync(file, readFileSync(file, 'utf8').replace(/name: ./, `name: ${letter}`));
    expect(isFresh(fingerprint)).toBe(false);
  }
});

describe('a list of agents', () => {
  test('may hold functions and any name', () => {
    const run = () => 'done';
    const { agents } = registryOf(['__proto__', 'constructor'].map((name) => ({ name, description: 'D', run })));
    expect(agents).toMatchObject([
      { name: '__proto__', run: [run] },
      { name: 'constructor', run: [run] },
    ]);
  });

  test('is checked as a file is', () => {
    const agent = { name: 'a', description: 'D' };
    expect(() => registryOf([{ ...agent, trigger: [] }])).toThrow('Did you mean "triggers"?');
    expect(() => registryOf([{ ...agent, run: { comand: ['x'] } }])).toThrow('Did you mean "command"?');
    expect(() => registryOf([agent, agent])).toThrow('already defined as agents[0]');
    expect(() => registryOf([agent], { fallback: 'b' })).toThrow('names no agent');
  });
});

describe('a plan file', () => {
  const read = (content) => readPlanFile(join(writeFiles(scratch(), { 'plan.yaml': content }), 'plan.yaml'));

  test('is YAML or JSON, with or without its key', () => {
    const plan = [{ agent: 'a', task: '42' }];
    expect(read('steps:\r\n  - agent: a\r\n    task: 42\r\n')).toEqual(plan);
    expect(read(plan)).toEqual(plan);
    expect(read({ outcome: 'plan', steps: [{ ...plan[0], confidence: 1 }] })).toEqual(plan);
  });

  test('is refused with its line and cause', () => {
    expect(() => read('steps:\n  - { agent: a, task: t }\n  - agent: b\n')).toThrow(
      'plan.yaml:3: steps[1].task is missing.',
    );
    expect(() => read('steps: []')).toThrow('steps is empty.');
    expect(() => read({ steps: Array(201).fill({ agent: 'a', task: 't' }) })).toThrow('limit of 200');
    expect(() => readPlanFile(join(scratch(), 'none.yaml'))).toThrow('There is no such file.');
  });
});
