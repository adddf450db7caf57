// Agents that let their keys out in every way, and then a search of all that routeslip printed or stored.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { serve } from '../dispatch/server.ts';
import { project, writeFiles } from '../support/sandbox.ts';

const leak = 'LEAKED';
const keyOf = (name) => `${name}-0123456789-${leak}`;

test('no key reaches the terminal, the journal, the log or the index', async () => {
  const echo = await serve(({ url, headers }) => ({
    status: 500,
    body: { error: { message: JSON.stringify({ url, headers }) } },
  }));
  // A variable with a name like DOOR is known for a key only in the steps of the agent that names it.
  const printAll = 'unset ENDPOINT DOOR BRAIN; env; env >&2';
  const runners = {
    talker: { command: ['sh', '-c', printAll] },
    failer: { command: ['sh', '-c', `${printAll}; exit 1`] },
    poster: { http: { url: '${ENDPOINT}', headers: { authorization: 'Bearer ${DOOR}' } } },
    thinker: { model: { name: 'm', url: echo.url, key: 'BRAIN' } },
    searcher: { perplexity: { url: echo.url } },
    slacker: { slack: {} },
    texter: { telegram: { url: echo.url, chat: '1' } },
    caller: { mcp: { url: echo.url, headers: { 'x-key': '${DOOR}' }, tool: 'work' } },
  };
  const agents = Object.entries(runners).map(([name, run]) => ({ name, description: `The ${name}`, run }));
  const { cli, env } = project(
    {
      'agents.yaml': { agents: [...agents, { ...agents[0], name: 'checked', check: runners.failer.command }] },
      'plan.json': { steps: [...Object.keys(runners), 'checked'].map((agent) => ({ agent, task: 'send "hello"' })) },
    },
    {
      PERPLEXITY_API_KEY: keyOf('search'),
      TELEGRAM_BOT_TOKEN: `123:${keyOf('bot')}`,
      SLACK_WEBHOOK_URL: `${echo.url}/services/${keyOf('hook')}`,
      DATABASE_URL: `postgres://user:${keyOf('database')}@127.0.0.1/db`,
      ENDPOINT: `${echo.url}/hooks/${keyOf('endpoint')}`,
      DOOR: keyOf('door'),
      BRAIN: keyOf('brain'),
    },
  );
  const server = { command: 'server', args: ['--key', keyOf('argument')], env: { TOKEN: keyOf('server') } };
  writeFiles(env.HOME, { '.claude.json': { mcpServers: { calendar: server } } });

  const ran = await cli(['run', '--plan', 'plan.json', '--yes', '--on-failure', 'skip', '--trust', '--json']);
  expect([ran.code, echo.requests.length]).toEqual([5, 6]);
  const looks = await Promise.all([['doctor'], ['agents', '--json'], ['show', ran.json().id]].map((args) => cli(args)));
  const stored = readdirSync(env.ROUTESLIP_HOME, { recursive: true, encoding: 'utf8' })
    .map((name) => join(env.ROUTESLIP_HOME, name))
    .filter((file) => statSync(file).isFile())
    .map((file) => readFileSync(file, 'latin1'));
  const everything = [...[ran, ...looks].flatMap(({ stdout, stderr }) => [stdout, stderr]), ...stored].join('\n');
  expect(everything).toContain('[redacted PERPLEXITY_API_KEY]');
  expect([...new Set(everything.match(/\w+-0123456789-LEAKED/g))]).toEqual([]);
});
