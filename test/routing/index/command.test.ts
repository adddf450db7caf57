import { existsSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { project } from '../../support/sandbox.ts';
import { kitchen } from './scenarios.ts';

const files = { 'agents.yaml': { agents: kitchen } };

test('a dry run reports each status, the rival and the fix, and writes nothing', async () => {
  const { cli, env } = project(files);
  const { code, stdout } = await cli(['index', '--dry-run']);
  expect(code).toBe(0);
  expect(stdout).toMatch(/^tailor +8\/2 +0\.\d\d +1\.00 +1\.00 +1\.00 +ok$/m);
  expect(stdout).toMatch(/cook is confused with chef.*Reword/);
  expect(stdout).toContain('4 agents: 1 ok, 2 in conflict, 1 excluded.');
  expect(existsSync(env.ROUTESLIP_HOME)).toBe(false);
});

test('a fresh index is written again only under --force', async () => {
  const { cli } = project(files);
  const { file, counts, agents } = (await cli(['index', '--json'])).json();
  expect(counts).toMatchObject({ agents: 4, ok: 1, conflict: 2, excluded: 1 });
  expect(agents[1]).toMatchObject({ agent: 'cook', status: 'conflict', rival: 'chef' });
  const written = statSync(file).mtimeMs;
  await cli(['index']);
  expect(statSync(file).mtimeMs).toBe(written);
  await cli(['index', '--force']);
  expect(statSync(file).mtimeMs).toBeGreaterThan(written);
});

test("a skill's scenarios calibrate it", async () => {
  const [{ examples, counterExamples }] = kitchen;
  const { cli } = project({
    '.claude/skills/tailor/SKILL.md': '---\nname: tailor\ndescription: Mends clothes\n---\n',
    '.claude/skills/tailor/evals/scenarios.json': { skill: 'tailor', positive: examples, negative: counterExamples },
  });
  const { agents } = (await cli(['index', '--json'])).json();
  expect(agents.filter(({ status }) => status !== 'excluded')).toMatchObject([{ agent: 'tailor', status: 'ok' }]);
});
