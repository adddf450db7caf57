// The disk turns against a run: it fills up, its files are damaged, or the working directory goes.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { bin, project } from '../support/sandbox.ts';

const agent = (name, description, script) => ({
  name,
  description,
  run: { command: ['sh', '-c', `echo ${name} >> effects; ${script}`] },
});
const agents = [
  agent('greeter', 'Greets visitors', 'echo hello'),
  agent('printer', 'Prints large reports', `node -e "console.log('x'.repeat(3e6) + 'the end')"`),
];
const steps = ['greeter', 'printer', 'greeter'].map((name) => ({ agent: name, task: 'go' }));
const runPlan = ['run', '--plan', 'plan.json', '--yes', '--trust'];

function office() {
  const made = project({ 'agents.yaml': { discover: false, agents }, 'plan.json': { steps } });
  const after = (prelude, args) =>
    spawnSync('sh', ['-c', `${prelude}; exec node "$@"`, 'sh', bin, ...args], { ...made, encoding: 'utf8' });
  const effects = () => readFileSync(join(made.cwd, 'effects'), 'utf8').trim().split('\n');
  return { ...made, after, effects };
}

describe.skipIf(process.platform === 'win32')('a clear message follows', () => {
  test('a disk that fills: the chain stops, the result is shown, and the run goes on later', async () => {
    const { after, cli, effects } = office();
    const { status, stderr } = after('ulimit -f 1000', runPlan);
    expect([status, effects()]).toEqual([2, ['greeter', 'printer']]);
    expect(stderr).toMatch(/Check that the disk has space[\s\S]*xthe end/);

    const [{ id }] = (await cli(['runs', '--json'])).json();
    const { steps } = (await cli(['resume', id, '--trust', '--json'])).json();
    expect(steps).toMatchObject([{ output: 'hello\n' }, { error: { kind: 'interrupted' } }, { status: 'pending' }]);
    expect([(await cli(['skip', id, '--trust'])).code, effects()]).toEqual([5, ['greeter', 'printer', 'greeter']]);
  });

  test('a working directory that has been removed', () => {
    const { status, stderr } = office().after('node -e "fs.rmSync(process.cwd(), { recursive: true })"', [
      'route',
      'greet visitors',
    ]);
    expect([status, stderr]).toEqual([2, expect.stringContaining('The working directory has been removed')]);
  });
});

test('a state folder that cannot be written starts no step, and routing still works', async () => {
  const { cli, cwd, effects } = office();
  const env = { ROUTESLIP_HOME: join(cwd, 'plan.json/state') };
  expect(await cli(runPlan, { env })).toMatchObject({ code: 2, stderr: expect.stringContaining('set ROUTESLIP_HOME') });
  expect(effects).toThrow('ENOENT');
  expect((await cli(['route', 'greet visitors', '--json'], { env })).json().steps[0].agent).toBe('greeter');
});

test.each([
  ['emptied', () => ''],
  ['cut short', (bytes) => bytes.subarray(0, bytes.length >> 1)],
  ['overwritten in places', (bytes) => bytes.map((byte, at) => (at % 211 === 210 ? byte ^ 1 : byte))],
])('with every file but the store %s, a request is routed and run as before', async (_, spoil) => {
  const { cli, env } = office();
  const ask = async () => (await cli(['run', 'greet visitors', '--trust', '--json'])).json().steps;
  const [{ agent, confidence, output }] = await ask();
  const files = readdirSync(env.ROUTESLIP_HOME, { recursive: true, encoding: 'utf8' })
    .map((name) => join(env.ROUTESLIP_HOME, name))
    .filter((file) => statSync(file).isFile() && !file.includes('runs.db'));
  expect(files.join()).toContain('.index');
  for (const file of files) writeFileSync(file, spoil(readFileSync(file)));
  expect(await ask()).toMatchObject([{ agent, confidence, output }]);
});
