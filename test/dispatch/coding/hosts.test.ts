import { chmodSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { defaultHost, missingCli } from '../../../src/dispatch/coding/hosts.ts';
import { termsOf } from '../../../src/dispatch/terms.ts';
import { hostNames } from '../../../src/registry/discovery/places.ts';
import { cleanEnv, scratch, writeFiles } from '../../support/sandbox.ts';
import { agentOf, step } from '../support.ts';

/** A site whose PATH has these shell scripts. */
function siteWith(scripts) {
  const folder = scratch();
  for (const [name, script] of Object.entries(scripts)) {
    chmodSync(join(writeFiles(folder, { [name]: `#!/bin/sh\n${script}` }), name), 0o755);
  }
  return { cwd: scratch(), env: { PATH: folder + delimiter + cleanEnv().PATH } };
}

test('an agent with no run takes Claude Code, then Codex, then Pi', () => {
  const sites = [{ pi: '', codex: '', claude: '' }, { pi: '', codex: '' }, { pi: '' }, { gemini: '' }].map(siteWith);
  expect(sites.map(defaultHost)).toEqual(['claude', 'codex', 'pi', undefined]);
});

test('with none installed, the terms say what to install', () => {
  const { unavailable } = termsOf(agentOf([]), 'do the work', siteWith({}));
  expect(unavailable).toContain('npm install -g @anthropic-ai/claude-code');
  expect(missingCli('gemini', {}, siteWith({}))).toContain('npm install -g @google/gemini-cli');
});

test('a runner that names what its CLI cannot run is passed over', () => {
  const site = siteWith({ codex: '', pi: '' });
  expect(missingCli('codex', { agent: 'critic' }, site)).toContain('`instructions`');
  expect(missingCli('pi', { mcp: 'calendar' }, site)).toContain('without MCP');
  expect(missingCli('codex', { skill: 'tidy' }, site)).toBeUndefined();
});

test.each(hostNames)(
  '%s fails with the end of stderr when the program crashes, and gets no bypass flag',
  async (host) => {
    const { env } = siteWith({ other: 'echo "not JSON"; echo "$@" | cat >&2; exit 7' });
    const agent = { permissions: 'edit', allow: ['npm test'] };
    const { error } = await step({ [host]: { bin: 'other' } }, { env, agent });
    expect(error).toEqual({ kind: 'exit', message: expect.stringMatching(/^other exited with code 7: \S/) });
    expect(error.message).not.toMatch(/danger|yolo|allow-all|bypassPermissions|--auto\b|--trust/);
  },
);

test('a last event with no line feed counts', async () => {
  const { env } = siteWith({ claude: `printf %s '{"type":"result","result":"é","total_cost_usd":0.5}'` });
  expect(await step([], { env })).toMatchObject({ output: 'é', cost: 0.5, source: 'claude' });
});
