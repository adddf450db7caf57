import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project } from '../support/sandbox.ts';

const unclear = 'translate the letter';
const agents = [
  { name: 'french', description: 'Translates a letter into French for Paris offices' },
  { name: 'german', description: 'Translates a letter into German for Berlin clients' },
  { name: 'plumber', description: 'Mends pipes', triggers: ['mend'] },
];

function judgedBy(script) {
  const arbiter = { command: ['sh', '-c', `cat > asked; ${script}`] };
  const { cwd, cli } = project({ 'agents.yaml': { discover: false, arbiter, agents } });
  const route = async (request, ...flags) => (await cli(['route', request, '--json', ...flags])).json();
  return { route, asked: () => existsSync(join(cwd, 'asked')) && readFileSync(join(cwd, 'asked'), 'utf8') };
}

test.each(['german', '`German`.', '{"agent": "german"}', 'Berlin, I think.\ngerman'])(
  'the reply %j settles it',
  async (reply) => {
    const { route, asked } = judgedBy(`printf '%s' '${reply}'`);
    expect(await route(unclear, '--trust')).toMatchObject({ outcome: 'route', steps: [{ agent: 'german' }] });
    expect(asked()).toContain('Berlin');
    expect(asked()).not.toContain('plumber');
  },
);

test.each(['echo plumber', 'echo none', 'echo not german', 'exit 1'])(
  'after "%s" the user is asked',
  async (script) => {
    expect((await judgedBy(script).route(unclear, '--trust')).outcome).toBe('ambiguous');
  },
);

test('it is not asked about a sure request, nor in a project that is not trusted', async () => {
  const { route, asked } = judgedBy('echo german');
  expect((await route('mend the pipes', '--trust')).outcome).toBe('route');
  expect((await route(unclear)).outcome).toBe('ambiguous');
  expect(asked()).toBe(false);
});
