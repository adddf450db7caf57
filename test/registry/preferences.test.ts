import { execFileSync } from 'node:child_process';
import { existsSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openCatalog } from '../../src/routing/catalog.ts';
import { decide } from '../../src/routing/decide.ts';
import { changedFiles } from '../../src/routing/ties/changed-files.ts';
import { areEquivalent } from '../../src/routing/ties/traits.ts';
import { scratch, writeFiles } from '../support/sandbox.ts';
import { definition, installPlugins, site } from './support.ts';

const general = 'Reviews code for bugs, style and quality.';
const reviewer = (description = general, name = 'code-reviewer') => ({ 'agents/r.md': definition(name, description) });
const equals = { beta: reviewer(), alpha: reviewer(), gamma: reviewer() };
const specialists = {
  py: reviewer('Reviews Python code for bugs and style.', 'python-reviewer'),
  web: reviewer('Reviews React code for bugs and style.', 'react-reviewer'),
};

const git = (cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], { cwd, stdio: 'pipe' });

function checkout(cwd, files) {
  writeFiles(cwd, files);
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'First']]) git(cwd, ...args);
  return cwd;
}

/** Routes among `plugins` and one agent for other work. `settings: null` leaves the packaged agents in. */
async function route(plugins, { settings = {}, request = 'review this code', prepare, ...options } = {}) {
  const here = site(settings ? { 'agents.yaml': settings } : {});
  installPlugins(here.home, {
    ...plugins,
    ops: { 'agents/d.md': definition('deployer', 'Deploys services to production.') },
  });
  prepare?.(here.cwd);
  const { outcome, steps } = await decide(await openCatalog(here.place()), request, { cwd: here.cwd, ...options });
  return { outcome, ...steps[0] };
}

const routed = (agent, reason) => ({ outcome: 'route', agent, reason: expect.stringContaining(reason) });

describe('a tie', () => {
  test('goes by name when nothing else tells equivalent agents apart', async () => {
    expect(await route(equals)).toMatchObject(routed('alpha:code-reviewer', 'its name decides'));
  });

  test('goes by type before name', async () => {
    const plugins = { ...equals, zeta: { 'skills/code-reviewer/SKILL.md': definition('code-reviewer', general) } };
    expect(await route(plugins)).toMatchObject(routed('zeta:code-reviewer', 'its type (skill)'));
  });

  test('goes by contextRules, and by priorityOrder before those', async () => {
    const contextRules = [{ filePattern: '*.unity', preferPlugins: ['gamma'] }];
    const files = ['scenes/main.unity'];
    expect(await route(equals, { settings: { contextRules }, files })).toMatchObject(
      routed('gamma:code-reviewer', 'contextRules'),
    );
    expect(await route(equals, { settings: { contextRules, priorityOrder: ['ops', 'beta'] }, files })).toMatchObject(
      routed('beta:code-reviewer', 'priorityOrder'),
    );
  });

  test('between specialists goes by named files, then changed ones', async () => {
    const prepare = (cwd) => writeFiles(checkout(cwd, { 'App.tsx': '', 'app.py': '' }), { 'App.tsx': 'changed' });
    expect(await route(specialists, { prepare })).toMatchObject(routed('web:react-reviewer', 'file context (App.tsx)'));
    expect(await route(specialists, { prepare, files: ['app.py'] })).toMatchObject(
      routed('py:python-reviewer', 'app.py'),
    );
  });

  test('between different jobs is a question, unless the user has a preference', async () => {
    const plugins = {
      art: reviewer('Draws the report as charts with colours and legends.', 'painter'),
      mail: reviewer('Sends the report to managers by email each week.', 'courier'),
    };
    const request = 'the report';
    expect(await route(plugins, { request })).toMatchObject({ outcome: 'ambiguous' });
    expect(await route(plugins, { request, settings: { priorityOrder: ['mail'] } })).toMatchObject(
      routed('mail:courier', 'priorityOrder'),
    );
  });

  test("with a packaged agent goes to the user's own, the closest specialty first", async () => {
    const plugins = { alpha: reviewer(), kit: reviewer('Reviews the code of a pull request.') };
    expect(await route({ alpha: reviewer() }, { settings: null })).toMatchObject(
      routed('alpha:code-reviewer', 'your own'),
    );
    expect(await route(plugins, { settings: null, request: 'review this PR' })).toMatchObject(
      routed('kit:code-reviewer', 'specialty'),
    );
  });

  test('is still a menu in ask mode', async () => {
    const settings = { routingMode: 'ask', priorityOrder: ['gamma'] };
    expect(await route(equals, { settings })).toMatchObject({ outcome: 'ambiguous', agent: 'gamma:code-reviewer' });
  });
});

test('close neighbours that have examples are not equivalent', () => {
  const agent = (name, examples) => ({ name, description: 'Handles a card payment.', examples });
  expect(areEquivalent(agent('declined', []), agent('pending', []))).toBe(true);
  expect(areEquivalent(agent('declined', ['it was refused']), agent('pending', ['it still waits']))).toBe(false);
});

describe('a preference', () => {
  test('does not lift an agent for another job', async () => {
    const plugins = { cv: reviewer('Reviews resumes and cover letters.', 'resume-reviewer') };
    const prepare = (cwd) => writeFiles(cwd, { '.claude/smart-router.local.md': '---\npriorityOrder: [cv]\n---\n' });
    expect(await route(plugins, { settings: null, prepare })).toMatchObject({ agent: 'code-reviewer' });
  });

  test('yields to a correction', async () => {
    const corrections = [{ id: 1, request: 'review this code', agent: 'beta:code-reviewer' }];
    expect(await route(equals, { settings: { priorityOrder: ['gamma'] }, corrections })).toMatchObject({
      agent: 'beta:code-reviewer',
    });
  });
});

test.each([
  ['---\nrouting_mode: ask\n---\n', ':2: routing_mode should be spelt routingMode.'],
  ['---\nExcludePlugins: [old]\n---\n', 'should be spelt excludePlugins.'],
  ['---\n---\nshowReasoning: false\n---\n', 'Put the settings first'],
  ['routingMode: ask\n', 'Put the settings first'],
])('the preferences %j are not passed over in silence', async (text, message) => {
  await expect(site({ '.claude/smart-router.local.md': text }).load()).rejects.toThrow(message);
});

describe('changed files', () => {
  test("are the last commit's in a clean checkout, and none outside one", async () => {
    const cwd = checkout(scratch(), { 'old.py': '' });
    checkout(cwd, { 'new.rs': '' });
    expect(await changedFiles(cwd)).toEqual(['new.rs']);
    expect(await changedFiles(scratch())).toEqual([]);
  });

  test("are found without running what the repository's settings name", async () => {
    const cwd = checkout(scratch(), { 'a.py': 'one', '.gitattributes': '* filter=own' });
    const mark = join(scratch(), 'ran');
    for (const key of ['core.fsmonitor', 'filter.own.clean']) git(cwd, 'config', key, `echo > ${mark}; cat`);
    git(cwd, 'config', 'filter.own.required', 'true');
    writeFiles(cwd, { 'a.py': 'two' });
    utimesSync(join(cwd, 'a.py'), 1, 1);
    expect(await changedFiles(cwd)).toEqual(['a.py']);
    expect(existsSync(mark)).toBe(false);
    git(cwd, '-c', 'core.fsmonitor=', 'status');
    expect(existsSync(mark)).toBe(true);
  });
});
