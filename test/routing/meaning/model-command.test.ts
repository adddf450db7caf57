import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { project, writeFiles } from '../../support/sandbox.ts';

async function hub(answer) {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    answer(response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close());
  return { asked, env: { HF_ENDPOINT: `http://127.0.0.1:${server.address().port}/mirror/` } };
}

const cutShort = (response) => response.writeHead(200, { 'content-length': 999 }).write('{', () => response.destroy());

test.each([
  ['a refusal', (response) => response.writeHead(403).end(), 'the server answered 403'],
  ['a login page', (response) => response.end('<html>Sign in</html>'), 'not the expected file'],
  ['too much', (response) => response.end(Buffer.alloc(2e6)), 'not the expected file'],
  ['a broken connection', cutShort, 'Try again'],
])('%s from the hub leaves nothing behind', async (_, answer, message) => {
  const { asked, env } = await hub(answer);
  const site = project({}, env);
  const { code, stderr } = await site.cli(['model', 'pull']);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(asked).toEqual([
    expect.stringMatching(/^\/mirror\/Xenova\/all-MiniLM-L6-v2\/resolve\/\w{40}\/tokenizer.json$/),
  ]);
  expect(readdirSync(site.env.ROUTESLIP_HOME, { recursive: true })).toEqual(['drafts']);
});

test('nothing is downloaded unasked', async () => {
  const { asked, env } = await hub((response) => response.end());
  const { cli } = project({}, env);
  for (const args of [['init'], ['route', 'ponder the thing'], ['agents']]) expect((await cli(args)).code).toBe(0);
  expect((await cli(['model', 'status', '--json'])).json()).toEqual({ status: 'absent' });
  expect(asked).toEqual([]);
});

test.each([
  ['missing', 'is not a folder'],
  ['half', 'it needs tokenizer.json and one of'],
])('pulling from the folder "%s" says what is wrong', async (folder, message) => {
  const { code, stderr } = await project({ 'half/tokenizer.json': '{}' }).cli(['model', 'pull', folder]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test('a password in HF_ENDPOINT is refused without being shown', async () => {
  const { env } = await hub((response) => response.end());
  const HF_ENDPOINT = env.HF_ENDPOINT.replace('//', '//me:hunter2@');
  const { stderr } = await project({}, { HF_ENDPOINT }).cli(['model', 'pull']);
  expect(stderr).toContain('HF_ENDPOINT should be');
  expect(stderr).not.toContain('hunter2');
});

test('a damaged model is reported, words route meanwhile, and it can be removed', async () => {
  const agents = ['baker', 'cook'].map((name) => ({ name, description: 'Makes bread' }));
  const { cli, env } = project({ 'agents.yaml': { agents } });
  writeFiles(join(env.ROUTESLIP_HOME, 'model'), { 'model.onnx': 'half' });
  const routed = await cli(['route', '--json', 'bread']);
  expect([routed.code, routed.stderr]).toEqual([0, expect.stringContaining('`routeslip model pull` to mend it')]);
  expect(routed.json().candidates).not.toEqual([]);
  expect((await cli(['model', '--json', 'status'])).json().status).toBe('damaged');
  expect((await cli(['model', 'remove', '--json'])).json()).toEqual({ status: 'absent' });
});
