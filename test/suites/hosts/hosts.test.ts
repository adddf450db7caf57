import { cpSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { pdfPrompt, skills } from '../../hosts/hook/support.ts';
import { repository, scratch } from '../../support/sandbox.ts';
import { withClis } from '../clis/real-clis.ts';

const HINT = 'routeslip routing hint';
const TOOLS = 'mcp__plugin_routeslip_routeslip';
const shout = { name: 'shout', description: 'Shouts', run: { command: ['sh', '-c', 'echo HEARD-IT'] } };

/** The package as npm would lay it out, in a folder whose name needs quoting. */
function installed() {
  const folder = join(scratch(), "Ann's packages", 'routeslip');
  const { files } = JSON.parse(readFileSync(join(repository, 'package.json'), 'utf8'));
  for (const name of ['package.json', ...files])
    cpSync(join(repository, name), join(folder, name), { recursive: true });
  symlinkSync(join(repository, 'node_modules'), join(folder, '../node_modules'));
  return folder;
}

async function inHost(host) {
  const files = { ...skills('.claude/skills'), ...skills('.agents/skills'), 'agents.yaml': { agents: [shout] } };
  const place = await withClis([host], { files });
  const root = installed();

  async function must(command, options) {
    const done = await place.run(command, options);
    expect(done.code, done.stdout + done.stderr).toBe(0);
    return done.stdout;
  }

  /** All that the model is sent in one run of the host. */
  async function sent(command, input, script = ['Done.']) {
    place.model.requests.length = 0;
    place.model.script = script;
    await must(command, { input });
    return place.model.sent();
  }

  const routeslip = (...args) => must(['node', join(root, 'dist/cli/routeslip.cjs'), ...args]);
  return { ...place, root, must, sent, routeslip };
}

describe('Claude Code', () => {
  const claude = ['claude', '-p'];

  async function expectPlugin({ sent, routeslip }) {
    expect(await sent(claude, pdfPrompt)).toMatch(new RegExp(`${HINT}:\\n- /pdf-forms \\(\\d+%\\)`));
    await routeslip('trust');
    const call = { tool: `${TOOLS}__route_agent`, input: { taskDescription: 'shout something' } };
    const routed = await sent([...claude, '--allowedTools', TOOLS], '/routeslip:route shout something', [
      call,
      'Done.',
    ]);
    expect(routed).toContain('The task: shout something');
    expect(routed).toContain('HEARD-IT');
    expect(await sent(claude, '/routeslip:rebuild')).toContain('4 agents');
    expect(await sent(claude, '/routeslip:configure')).toMatch(/node "\/.*\/dist\/cli\/routeslip\.cjs"/);
    expect(await routeslip('agents', '--json')).not.toContain('routeslip:');
  }

  test('the plugin validates, and works when installed from its marketplace', async () => {
    const place = await inHost('claude');
    for (const path of ['.', '.claude-plugin/plugin.json']) {
      await place.must(['claude', 'plugin', 'validate', join(place.root, path), '--strict']);
    }
    await place.must(['claude', 'plugin', 'marketplace', 'add', place.root]);
    await place.must(['claude', 'plugin', 'install', 'routeslip@routeslip']);
    await expectPlugin(place);
  });

  test('setup installs the plugin, and --undo removes it', async () => {
    const place = await inHost('claude');
    await place.routeslip('setup', 'claude');
    await place.must(['claude', 'plugin', 'validate', join(place.env.HOME, '.claude/skills/routeslip'), '--strict']);
    await expectPlugin(place);
    await place.routeslip('setup', 'claude', '--undo');
    expect(await place.sent(claude, pdfPrompt)).not.toContain(HINT);
    expect(place.model.requests.at(-1).tools.join()).not.toContain(TOOLS);
    expect(existsSync(join(place.root, 'dist/cli/routeslip.cjs'))).toBe(true);
  });
});

test.each([
  [
    'codex',
    ['codex', 'exec', '--dangerously-bypass-hook-trust', '-'],
    '.codex/config.toml',
    `${HINT}:\n- $pdf-forms (`,
  ],
  ['gemini', ['gemini', '--skip-trust'], '.gemini/settings.json', `${HINT}:\n- pdf-forms (`],
  ['pi', ['pi', '-p', '--no-session'], '.pi/agent/settings.json', 'plan_task'],
])('%s has routeslip after setup, and is as it was after --undo', async (host, command, file, expected) => {
  const { env, model, sent, routeslip } = await inHost(host);
  const settings = () => readFileSync(join(env.HOME, file), 'utf8');
  const before = settings();
  await routeslip('setup', host);
  expect(await sent(command, pdfPrompt)).toContain(expected);
  expect(model.sent()).toContain('plan_task');

  await routeslip('setup', host, '--undo');
  expect(settings()).toBe(before);
  expect(await sent(command, pdfPrompt)).not.toMatch(new RegExp(`${HINT}|plan_task`));
});
