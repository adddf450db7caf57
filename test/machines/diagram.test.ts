import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { diagram } from '../../scripts/diagram.ts';

test('the diagram in the docs is the machine of today (npm run diagram)', () => {
  expect(readFileSync('docs/architecture.md', 'utf8')).toContain(diagram());
  expect(diagram()).toContain('awaiting_recovery --> deciding: retry / skip / correct');
});
