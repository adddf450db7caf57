import { execFile } from 'node:child_process';
import { delimiter, dirname } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { repository } from '../../support/sandbox.ts';

const run = promisify(execFile);

test.each([22, 24])('the core tests pass on Node %i', { timeout: 1_200_000 }, async (version) => {
  const node = process.env[`NODE_${version}`];
  const env = { PATH: dirname(node) + delimiter + process.env.PATH, NO_COLOR: '1' };
  expect((await run(node, ['--version'])).stdout).toMatch(`v${version}.`);
  const args = ['node_modules/vitest/vitest.mjs', 'run', '--project', 'core', '--reporter', 'dot'];
  const {
    code = 0,
    stdout,
    stderr,
  } = await run(node, args, { cwd: repository, env, maxBuffer: 2 ** 26 }).catch((failure) => failure);
  expect(code, stdout + stderr).toBe(0);
  console.log(stdout.slice(stdout.lastIndexOf('Test Files')));
});
