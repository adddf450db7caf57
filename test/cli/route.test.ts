import { expect, test } from 'vitest';
import { agent, chain, single, unfit, workshop } from './workshop.ts';

test('each kind of decision is told, exits 0, needs no trust and runs nothing', async () => {
  const { cli, calls } = workshop();
  const [one, plan, none] = await Promise.all([single, chain, unfit].map((task) => cli(['route', task])));
  const unclear = await workshop({}, { routingMode: 'ask' }).cli(['route', single]);
  expect([one, plan, none, unclear].map(({ code }) => code)).toEqual([0, 0, 0, 0]);
  expect(one.stdout).toMatch(/^→ reviewer \(\d+%\) {2}\S/);
  expect(plan.stdout).toMatch(/1\. coder[\s\S]+2\. reviewer[\s\S]+3\. writer/);
  expect(none.stdout).toMatch(/No agent fits[\s\S]+writer +Writes documentation/);
  expect(unclear.stdout).toMatch(/Not sure[\s\S]+1\. reviewer/);
  expect(calls()).toEqual([]);
});

test('showReasoning: false drops the why and keeps the who', async () => {
  const { stdout } = await workshop({}, { showReasoning: false }).cli(['route', single]);
  expect(stdout).toMatch(/^→ reviewer \(\d+%\)\n$/);
});

test('- reads stdin, up to the limit', async () => {
  const { cli } = workshop();
  expect((await cli(['route', '-', '--json'], { input: `\uFEFF${single}` })).json().steps[0].task).toBe(single);
  expect((await cli(['route', '-'], { input: Buffer.from('révise', 'latin1') })).stderr).toContain('not UTF-8');
  const refused = await cli(['route', '-'], { input: 'a '.repeat(3 * 1024 * 1024) });
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('4 MiB') });
});

test('--explain gives what each scorer contributed, for each step', async () => {
  const { cli, json } = workshop();
  const { explanation } = await json('route', chain, '--explain');
  expect(explanation.map(({ candidates }) => candidates[0].agent)).toEqual(['coder', 'reviewer', 'writer']);
  const { scorers } = explanation[0].candidates[0];
  expect(Math.max(...Object.values(scorers))).toBeGreaterThan(0);
  const { stdout } = await cli(['route', chain, '--explain']);
  for (const name of Object.keys(scorers)) expect(stdout).toContain(name);
});

test('--jsonl answers every line in order, and goes on after a bad one', async () => {
  const line = (request) => JSON.stringify({ request });
  const input = `\uFEFF${[line(single), '{oops', 'null', '', line(''), line(`${chain}\u2028`)].join('\r\n')}`;
  const { code, stdout, stderr } = await workshop().cli(['route', '--jsonl'], { input });
  const answers = stdout
    .trimEnd()
    .split('\n')
    .map((text) => JSON.parse(text));
  expect(answers.map((answer) => answer.outcome ?? answer.line)).toEqual(['route', 2, 3, 5, 'plan']);
  expect(stderr).toContain('line 2: ');
  expect(code).toBe(2);
});

test("a definition's text cannot steer the terminal", async () => {
  const agents = [agent('tuner', 'Tunes\x1b]0;title\x07 pianos\r\nwell', ['tune'])];
  const { stdout } = await workshop({}, { agents }).cli(['route', unfit]);
  expect(stdout).toContain('pianos well');
  expect(stdout).not.toMatch(/[^\P{Cc}\n]/u);
});
