import { once } from 'node:events';
import { request } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readText } from '../../src/support/files.ts';
import { agent, agents, chain, single, workshop } from '../cli/workshop.ts';
import { project, until } from '../support/sandbox.ts';
import { serve } from './served.ts';

/** With node:http, because fetch will not send a Host of our choosing or stop halfway through a body. */
async function statusOf(url, options, write = (sending) => sending.end()) {
  const sending = request(url, { agent: false, ...options });
  write(sending);
  const [response] = await once(sending, 'response');
  sending.on('error', () => {}).destroy();
  return response.statusCode;
}

test('all but the page itself wants the token, in the header alone', async () => {
  const { url, token, get, place } = await serve();
  const { paths } = (await get('openapi.json')).body;
  for (const [path, operations] of Object.entries(paths)) {
    for (const method of Object.keys(operations)) {
      for (const Authorization of ['', 'Bearer', `Bearer ${token}x`, `Basic ${token}`]) {
        const status = await statusOf(new URL(`${path}?token=${token}`, url), { method, headers: { Authorization } });
        expect([method, path, status]).toEqual([method, path, 401]);
      }
    }
  }
  const page = await fetch(url);
  expect(page.headers.get('Content-Security-Policy')).toMatch(/^default-src 'none'; script-src 'self';/);
  expect(page.headers.get('Referrer-Policy')).toBe('no-referrer');
  expect(await page.text()).not.toContain(token);
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  expect(token).toMatch(/^[\w-]{43}$/);
  expect(place.calls()).toEqual([]);
});

test('a foreign Host or Origin is refused, even with the token', async () => {
  const { url, token } = await serve();
  const { port, origin } = new URL(url);
  const cases = [
    [{ Host: `localhost:${port}`, Origin: `http://localhost:${port}` }, 200],
    [{ Origin: origin }, 200],
    [{ Host: `site.example:${port}` }, 403],
    [{ Host: `127.0.0.1.site.example:${port}` }, 403],
    [{ Origin: 'http://site.example' }, 403],
    [{ Origin: 'http://127.0.0.1:1' }, 403],
    [{ Origin: 'null' }, 403],
  ];
  for (const [given, status] of cases) {
    for (const path of ['/', '/api/runs']) {
      const headers = { Authorization: `Bearer ${token}`, ...given };
      expect([given, await statusOf(new URL(path, url), { headers })]).toEqual([given, status]);
    }
  }
});

test('a body past the limit is refused before it has all been sent', async () => {
  const { url, token, get } = await serve();
  const post = (headers, write) =>
    statusOf(
      new URL('/api/runs', url),
      { method: 'POST', headers: { Authorization: `Bearer ${token}`, ...headers } },
      write,
    );
  expect(await post({ 'Content-Length': 1e9 }, (sending) => sending.write('{'))).toBe(413);
  expect(await post({}, (sending) => sending.write(Buffer.alloc(16 * 1024 * 1024 + 1, ' ')))).toBe(413);
  expect((await get('runs')).body).toEqual([]);
});

test('without trust it does not start, and says how', async () => {
  const { code, stderr } = await workshop().cli(['serve', '--port', '0']);
  expect([code, stderr]).toEqual([2, expect.stringContaining('routeslip trust')]);
});

test.each([
  ['on record', []],
  ['given with --trust', ['--trust']],
])('trust %s ends when what agents.yaml runs is changed', async (_how, args) => {
  const place = workshop();
  if (args.length === 0) await place.cli(['trust']);
  const { post, submit, reaches } = await serve(place, args);
  const { id } = await submit(chain);
  place.write({ 'agents.yaml': { discover: false, agents: [...agents, agent('extra', 'Does more.', [])] } });
  for (const refused of [await post('runs', { request: single }), await post(`runs/${id}/approve`)]) {
    expect(refused).toMatchObject({ status: 403, body: { error: { code: 'untrusted' } } });
  }
  expect([(await post('route', { request: single })).status, place.calls()]).toEqual([200, []]);
  await place.cli(['trust']);
  await post(`runs/${id}/approve`);
  await reaches(id, 'completed');
});

test("the user's own token reaches no agent and no log", async () => {
  const ROUTESLIP_TOKEN = 'a-token-of-my-own';
  const place = workshop({}, { agents: [agent('reviewer', 'Reviews.', ['review'], { run: { command: ['env'] } })] });
  const { token, submit, reaches, stop } = await serve(place, ['--trust'], { env: { ROUTESLIP_TOKEN } });
  expect(token).toBe(ROUTESLIP_TOKEN);
  const { output } = (await reaches((await submit(single)).id, 'completed')).steps[0];
  expect(output).toContain('ROUTESLIP_DEPTH');
  const { stderr } = await stop();
  expect(output + stderr + readText(join(place.env.ROUTESLIP_HOME, 'routeslip.log'))).not.toContain(token);
  expect((await place.cli(['serve', '--trust'], { env: { ROUTESLIP_TOKEN: 'short' } })).code).toBe(2);
});

test('a port that is taken or malformed is named', async () => {
  const { url, place } = await serve();
  const taken = await place.trusted('serve', '--port', new URL(url).port);
  expect([taken.code, taken.stderr]).toEqual([2, expect.stringContaining('in use')]);
  expect((await place.trusted('serve', '--port', '70000')).code).toBe(2);
});

test('without --json it prints a link that carries the token', async () => {
  const { child, seen, done } = project().start(['serve', '--port', '0', '--trust']);
  await until(() => seen.stdout.includes('\n'));
  child.kill();
  await done;
  expect(seen.stdout).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#token=[\w-]{43}\n$/);
});
