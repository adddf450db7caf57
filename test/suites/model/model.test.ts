import { cpSync, existsSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { createRouter } from '../../../src/index.ts';
import { inTerminal } from '../../support/pty.ts';
import { project, scratch, writeFiles } from '../../support/sandbox.ts';

// Only the settings that reach the hub and the registry are handed on.
const network = Object.fromEntries(
  Object.entries(process.env).filter(([name]) =>
    /^(?:HF_ENDPOINT|NODE_EXTRA_CA_CERTS|npm_config_(?:registry|cache)|https?_proxy|no_proxy)$/i.test(name),
  ),
);

const agents = [
  { name: 'vet', description: 'Treats sick animals' },
  { name: 'mechanic', description: 'Repairs cars and engines' },
  { name: 'accountant', description: 'Prepares tax returns and budgets' },
  { name: 'chef', description: 'Suggests recipes and cooks meals' },
];
/** None shares a word with its agent. */
const paraphrases = {
  vet: 'my puppy keeps vomiting',
  mechanic: 'the brakes on my Toyota squeal',
  accountant: 'how much money do I owe the IRS',
  chef: 'something tasty for dinner with pasta',
};

const pulled = project({ 'agents.yaml': { agents } }, network);
const state = pulled.env.ROUTESLIP_HOME;
const firstFor = async ({ cli }, request) => (await cli(['route', '--json', request])).json().candidates[0]?.agent;

/** A project with its own state folder, which has the runtime but no model. */
function withRuntime(env = {}) {
  const home = scratch();
  symlinkSync(join(state, 'runtime'), join(home, 'runtime'));
  return project({ 'agents.yaml': { agents } }, { ...env, ROUTESLIP_HOME: home });
}

beforeAll(async () => {
  const { code, stderr, json } = await pulled.cli(['model', 'pull', '--json']);
  expect(code, stderr).toBe(0);
  expect(json()).toMatchObject({ status: 'ready', name: 'Xenova/all-MiniLM-L6-v2' });
});

test('the command line and the library route by meaning once it is pulled', async () => {
  const router = await createRouter({ agents, env: pulled.env });
  for (const [agent, request] of Object.entries(paraphrases)) {
    expect(await firstFor(pulled, request)).toBe(agent);
    expect((await router.route(request)).candidates[0].agent).toBe(agent);
  }
  expect((await pulled.cli(['route', '--explain', paraphrases.vet])).stdout).toContain('meaning');
});

test('semantic: false leaves it out', async () => {
  const off = project({ 'agents.yaml': { agents, semantic: false } }, { ROUTESLIP_HOME: state });
  expect(await firstFor(off, paraphrases.vet)).not.toBe('vet');
});

test("another agent's examples do not take a request from one that has none", async () => {
  const examples = ['my cat needs a haircut', 'my puppy keeps shedding', 'wash my dog', 'trim the claws of my kitten'];
  const groomer = { name: 'groomer', description: 'Washes and trims pets', examples };
  const router = await createRouter({ agents: [...agents, groomer], env: pulled.env });
  expect((await router.route('the horse has a fever and an infection')).candidates[0].agent).toBe('vet');
  expect((await router.route('give my poodle a bath')).candidates[0].agent).toBe('groomer');
});

test('pulling again needs no network, and routing embeds no agent again and writes nothing at home', async () => {
  const written = () => statSync(join(state, 'sketches.bin')).mtimeMs;
  const before = written();
  expect((await pulled.cli(['model', 'pull'], { env: { HF_ENDPOINT: 'nowhere' } })).code).toBe(0);
  const HOME = scratch();
  expect((await pulled.cli(['route', paraphrases.chef], { env: { HOME } })).stderr).toBe('');
  expect([written(), readdirSync(HOME)]).toEqual([before, []]);
});

test.each(['word '.repeat(800_000), '🙂 ?!', '猫が病気です', '[SEP] \0 \ud800'])(
  'odd request %# is routed',
  async (request) => {
    const router = await createRouter({ agents, env: pulled.env });
    for (const { confidence } of (await router.route(request)).candidates) expect(confidence).toBeLessThanOrEqual(1);
  },
);

test('a folder serves in place of the hub, and a bad one leaves the model as it was', async () => {
  const site = withRuntime();
  const tokenizer = readFileSync(join(state, 'model/tokenizer.json'));
  const weights = readFileSync(join(state, 'model/model.onnx'));
  const good = writeFiles(scratch(), { 'tokenizer.json': tokenizer, 'onnx/model_quantized.onnx': weights });
  const bad = writeFiles(scratch(), { 'tokenizer.json': tokenizer, 'model.onnx': weights.subarray(0, 1e6) });
  expect((await site.cli(['model', 'pull', good])).code).toBe(0);
  const refused = await site.cli(['model', 'pull', bad]);
  expect([refused.code, refused.stderr]).toEqual([2, expect.stringContaining('does not hold a usable')]);
  expect(await firstFor(site, paraphrases.vet)).toBe('vet');
});

test('one changed byte is noticed, and pulling mends it', async () => {
  const site = withRuntime(network);
  const folder = join(site.env.ROUTESLIP_HOME, 'model');
  cpSync(join(state, 'model'), folder, { recursive: true });
  const weights = readFileSync(join(folder, 'model.onnx'));
  weights[5e6] ^= 1;
  writeFileSync(join(folder, 'model.onnx'), weights);
  expect((await site.cli(['route', paraphrases.vet])).stderr).toContain('its files have changed since it was pulled');
  expect((await site.cli(['model', 'pull'])).code).toBe(0);
  expect(await firstFor(site, paraphrases.vet)).toBe('vet');
});

test.each([
  ['y', true],
  ['n', false],
])('init offers it, and the answer "%s" is followed', async (key, wanted) => {
  const site = { ...withRuntime(network), cwd: scratch() };
  const terminal = inTerminal(site, ['init']);
  await terminal.answer('Set routing preferences now?', 'n');
  await terminal.answer('Download it now?', key);
  expect(await terminal.exited).toBe(0);
  expect(terminal.text().includes('23.7 of 23.7 MB')).toBe(wanted);
  expect(existsSync(join(site.env.ROUTESLIP_HOME, 'model'))).toBe(wanted);
  expect((await site.cli(['init'], { cwd: scratch() })).stderr).not.toContain('model pull');
});
