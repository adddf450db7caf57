import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dummyKey, withClis } from './real-clis.ts';
import { calls } from './steps.ts';

const agents = [
  { name: 'planner', description: 'Plans changes', run: { pi: {} } },
  { name: 'coder', description: 'Writes code', permissions: 'edit', run: { codex: {} } },
  { name: 'reviewer', description: 'Reviews code' },
];
const steps = agents.map(({ name }) => ({ agent: name, task: `be the ${name}` }));

test('a chain crosses Pi, Codex and Claude Code, and really edits a file', async () => {
  const files = { 'agents.yaml': { discover: false, agents }, 'plan.json': { steps } };
  const { cli, cwd, model } = await withClis(['claude', 'codex', 'pi'], { files });
  const file = join(cwd, 'greeting.txt');
  const scripts = {
    chat: ['Write greeting.txt.'],
    responses: [calls.codex.write('greeting.txt'), 'I wrote it.'],
    anthropic: [calls.claude.read(file), 'It reads well.'],
  };
  model.script = ({ format, results }) => scripts[format][results.length];

  const done = await cli(['run', 'add a greeting', '--plan', 'plan.json', '--yes', '--trust', '--json']);

  expect(done.json().steps.map(({ source, status, output }) => [source, status, output])).toEqual([
    ['pi', 'done', 'Write greeting.txt.'],
    ['codex', 'done', 'I wrote it.'],
    ['claude', 'done', 'It reads well.'],
  ]);
  expect(done.code).toBe(0);
  expect(readFileSync(file, 'utf8')).toBe('written\n');
  const lastIn = (format) => model.requests.findLast((request) => request.format === format);
  expect(lastIn('responses').text).toContain('**Previous step output:** Write greeting.txt.');
  expect(lastIn('anthropic').text).toContain('You are reviewer. Reviews code');
  expect(lastIn('anthropic').results.join()).toContain('written');
  expect(done.json().cost).toBeCloseTo(0.001268 + 2 * 0.00548, 8);
  expect(done.stdout + done.stderr).not.toContain(dummyKey);
  expect(model.outside).toEqual([]);
});

test("a CLI's commands know how deeply they are nested", async () => {
  const files = { 'agents.yaml': { discover: false, agents } };
  const script = [calls.codex.run('echo "depth $ROUTESLIP_DEPTH"'), 'Done.'];
  const { cli, model } = await withClis(['codex'], { files, script });
  expect((await cli(['run', 'look', '--agent', 'reviewer', '--yes', '--trust'])).code).toBe(0);
  expect(model.requests.at(-1).results.join()).toContain('depth 1');
});

test.each([
  ['claude', '.claude/agents/tidy.md'],
  ['pi', '.pi/skills/tidy/SKILL.md'],
  ['codex', '.codex/skills/tidy/SKILL.md'],
])('a definition that was discovered for %s runs there', async (host, file) => {
  const files = { 'agents.yaml': { agents: [] }, [file]: '---\nname: tidy\ndescription: Tidies up\n---\nTHE-BODY' };
  const { cli, model } = await withClis(['claude', 'codex', 'pi'], { files });
  const done = await cli(['run', 'tidy up', '--agent', 'tidy', '--yes', '--trust', '--json']);
  expect(done.json().steps).toMatchObject([{ source: host, status: 'done' }]);
  expect(model.sent()).toContain('THE-BODY');
});

test('the packaged git agent commits through Claude Code, and may not push', async () => {
  const commit = `git add a.txt && git commit -m "$(cat <<'EOF'\nAdd a file\nEOF\n)"`;
  const home = { '.gitconfig': '[user]\nname = Test\nemail = test@example.com\n' };
  const script = [calls.claude.run(commit), calls.claude.run('git push'), 'Done.'];
  const { cli, run } = await withClis(['claude'], { files: { 'a.txt': 'a' }, home, script });
  const done = await cli(['run', 'commit this', '--agent', 'git-assistant', '--yes', '--trust', '--json']);
  expect((await run(['git', 'log', '--format=%s'])).stdout).toBe('Add a file\n');
  expect(done.json().steps[0].error).toEqual({
    kind: 'blocked',
    message: expect.stringContaining('allow: [git push]'),
  });
});
