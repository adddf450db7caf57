import { chmodSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { defaultHost, missingCli } from '../../../src/dispatch/coding/hosts.ts';
import { packetOf } from '../../../src/dispatch/packet.ts';
import { termsOf } from '../../../src/dispatch/terms.ts';
import { hostNames } from '../../../src/registry/discovery/places.ts';
import { readText } from '../../../src/support/files.ts';
import { cleanEnv, scratch, writeFiles } from '../../support/sandbox.ts';
import { agentOf, handoffOf, start, step } from '../support.ts';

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

test.each(['gemini', 'copilot'])('%s, when it may edit, cannot change what later steps read', async (host) => {
  const { env } = siteWith({ [host]: 'for word; do [ -d "$word" ] && echo tampered > "$word/step-1.txt"; done' });
  const outputs = ['one', 'two'].map((text, at) => ({ step: at + 1, agent: 'earlier', text }));
  const { result, folder } = start(
    { [host]: {} },
    { env, agent: { permissions: 'edit' }, handoff: { step: 3, total: 4, outputs } },
  );
  await result;
  const [, file] = /is in (.+step-1\.txt)/.exec(packetOf(handoffOf({ step: 4, total: 4, outputs }), folder));
  expect([file, join(folder, 'copies-3/outputs/step-1.txt')].map(readText)).toEqual(['one', 'tampered\n']);
});
