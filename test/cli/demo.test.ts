import { execFileSync, spawnSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inTerminal } from '../support/pty.ts';
import { cleanEnv, project, repository } from '../support/sandbox.ts';

const demo = ['--import', 'tsx', 'examples/checkup/demo.ts'];

test('with no terminal the demo finishes, and passes its arguments on', () => {
  const { status, stdout } = spawnSync(process.execPath, [...demo, '--json'], { cwd: repository, env: cleanEnv() });
  const [scan, changelog] = JSON.parse(stdout).steps;
  expect(status).toBe(0);
  expect(scan.output).toMatch(/^Scanned \d{2,} files/);
  expect(changelog.output).toContain(scan.output.trim());
});

test('at a terminal the demo asks first', async () => {
  const terminal = inTerminal({ cwd: repository, env: cleanEnv() }, [], { script: demo });
  await terminal.answer('[y/n]', 'y');
  expect(await terminal.answer('›', 'y')).toMatch(/1\. secret-scanner[\s\S]+2\. changelog-writer/);
  await terminal.shows('2 done');
  expect(await terminal.exited).toBe(0);
});

test("the demo's agents find a planted key and read the real history", async () => {
  const key = `AKIA${'Q'.repeat(16)}`;
  const { cwd, env, cli } = project({ 'settings.py': `region = 1\nkey = "${key}"\n`, '.gitignore': 'node_modules\n' });
  symlinkSync(join(repository, 'node_modules'), join(cwd, 'node_modules'), 'junction');
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], { cwd, env });
  git('init', '-q');
  git('add', '.');
  git('commit', '-qm', 'Fix the login');
  const agents = join(repository, 'examples/checkup/agents.yaml');
  const { json } = await cli([
    'run',
    'scan for secrets, then draft a changelog',
    '--agents',
    agents,
    '--trust',
    '--yes',
    '--json',
  ]);
  const { output } = json().steps[1];
  expect(output).toMatch(/### Fixed\n- Fix the login[\s\S]+settings\.py:2: AWS access key/);
  expect(output).not.toContain(key);
});
