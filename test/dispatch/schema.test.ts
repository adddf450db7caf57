import { expect, test } from 'vitest';
import { loadRegistry } from '../../src/registry/load.ts';
import { locate } from '../../src/registry/place.ts';
import { project } from '../support/sandbox.ts';

const load = (run) =>
  loadRegistry(locate(project({ 'agents.yaml': `agents:\n  - name: a\n    description: b\n    run: ${run}\n` })));

test.each([
  ['{ cluade: {} }', /:4: agents\[0\].run.cluade is not a known key. Did you mean "?claude"?\?$/],
  ['[{ claude: { skil: x } }]', /run\[0\].claude.skil is not a known key. Did you mean "?skill"?\?$/],
  ['{ codex: {}, claude: {} }', /is a second runner beside/],
  ['[{ cost: 1 }]', /run\[0\] names no runner/],
  ['{ model: }', /run.model.name is missing/],
  ['{ mcp: { tool: t } }', /run.mcp should have either command or url/],
  ['{ http: { url: localhost } }', /run.http.url should start with http/],
])('run: %s is refused with its cause', async (run, message) => {
  await expect(load(run)).rejects.toThrow(message);
});
