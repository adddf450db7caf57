import { expect, test } from 'vitest';
import { single, workshop } from './workshop.ts';

test('help lists the commands and exit codes, and a command shows examples', async () => {
  const { cli } = workshop();
  const [all, one, version] = await Promise.all([cli(['--help']), cli(['help', 'run']), cli(['--version'])]);
  expect([all.code, one.code, version.code]).toEqual([0, 0, 0]);
  for (const name of 'run route approve reject retry skip abort resume choose correct runs show corrections'.split(
    ' ',
  )) {
    expect(all.stdout).toMatch(new RegExp(`^  ${name} `, 'm'));
  }
  expect(all.stdout).toContain('3 waiting for a person');
  expect(one.stdout).toMatch(/--on-failure[\s\S]+Examples:/);
  expect(version.stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
});

test.each([
  [['rout', 'x'], 'Did you mean "route"?'],
  [['review the parser'], 'routeslip run "the task"'],
  [['run'], 'Say what should be done'],
  [['run', '  '], 'empty'],
  [['run', '- review the list'], 'Put -- before'],
  [['run', 'x', '--sesion', 'a'], 'Did you mean --session?)\nAdd --help'],
  [['run', 'x', '--budget', 'lots'], 'Give a number'],
  [['run', 'x', '--on-failure', 'panic'], 'ask, abort, skip'],
  [['run', 'x', '--session', ''], 'It is empty'],
  [['run', 'x', '--agent', 'reviwer', '--trust'], 'Did you mean "reviewer"?'],
  [['approve', 'x', '--parallel', '--primary'], 'cannot be used with'],
  [['show', 'nothing'], 'nothing'],
])('%j is refused with its cause, and --json still prints one value', async (args, cause) => {
  const { code, stderr, json } = await workshop().cli([...args, '--json']);
  expect(code).toBe(2);
  expect(json().error.message).toContain(cause);
  expect(stderr).toContain(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('common options may stand before the command', async () => {
  const { json } = await workshop().cli(['--agents', 'agents.yaml', '--json', 'route', single]);
  expect(json().steps[0].agent).toBe('reviewer');
});

test('with no terminal and no command there is only a usage error', async () => {
  expect(await workshop().cli([])).toMatchObject({ code: 2, stdout: '' });
});

test('a large result reaches a pipe whole', async () => {
  const output = 'naïve 日本語 line\n'.repeat(400_000);
  const { trusted, json } = workshop({ 'reviewer.says': output });
  const { stdout, stderr } = await trusted('run', single);
  expect(stdout === output).toBe(true);
  expect(stderr.length).toBeLessThan(output.length / 10);
  expect((await json('run', single)).steps[0].output === output).toBe(true);
});

test.each([['--help'], ['route', single], ['runs']])('%s ends quietly when its reader has left', async (...args) => {
  const { child, done } = workshop().start(args);
  child.stdout.destroy();
  expect(await done).toMatchObject({ code: 0, stderr: '' });
});

test('a reader that leaves does not stop the run or cause an error', async () => {
  const { start, json } = workshop({ 'reviewer.says': 'line\n'.repeat(100_000) });
  const { child, done } = start(['run', single, '--trust']);
  child.stdout.destroy();
  child.stderr.destroy();
  expect((await done).code).toBe(0);
  expect((await json('runs'))[0].status).toBe('completed');
});
