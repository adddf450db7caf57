import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project, repository } from '../support/sandbox.ts';

test('the calendar example answers through the built command line', async () => {
  const agents = join(repository, 'examples/calendar/agents.yaml');
  const { code, stdout } = await project().cli([
    'run',
    'what is on my calendar on Friday',
    '--agents',
    agents,
    '--trust',
  ]);
  expect([code, stdout.trim()]).toEqual([0, 'Friday:\n11:00 Release\n16:00 Retrospective']);
});
