import { expect, test } from 'vitest';
import { withClis } from './real-clis.ts';

test('a CLI reaches the mock model and nothing else, and no other CLI is on its PATH', async () => {
  const { run, model } = await withClis(['claude'], { script: ['Hello there'] });
  expect((await run(['claude', '-p'], { input: 'Say hello' })).stdout).toBe('Hello there\n');
  expect(model.sent()).toContain('Say hello');
  expect(model.outside).toEqual([]);
  expect((await run(['sh', '-c', 'command -v codex'])).stdout).toBe('');
});
