// The manual's examples, run against the build.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { inTerminal } from '../support/pty.ts';
import { project, repository, writeFiles } from '../support/sandbox.ts';

const pages = [
  'README.md',
  ...readdirSync(join(repository, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const textOf = (page) => readFileSync(join(repository, page), 'utf8');

const blocks = (language, among = pages) =>
  among.flatMap((page) =>
    [...textOf(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\`$`, 'gms'))].map(([, code]) => [page, code]),
  );

test("the README's run happens as it is shown", async () => {
  const [[, agents]] = blocks('yaml', ['README.md']);
  const [command, ...transcript] = blocks('console', ['README.md'])[0][1].trim().split('\n');
  const place = project({ 'agents.yaml': agents, 'app.js': '' });
  const git = (...args) => execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@localhost', ...args], place);
  git('init', '-q');
  git('add', '.');
  for (const subject of ['Add the parser', 'Fix the login']) git('commit', '--allow-empty', '-qm', subject);
  writeFiles(place.cwd, { 'app.js': 'start(); \n' });

  const terminal = inTerminal(place, ['run', command.split('"')[1], '--trust']);
  await terminal.answer('reject ›', 'y');
  await terminal.shows('abort ›');
  writeFiles(place.cwd, { 'app.js': 'start();\n' });
  terminal.press('r');
  expect(await terminal.exited).toBe(0);

  const timeless = (text) => text.replace(/\d+\.\ds/g, '');
  expect(transcript.filter((line) => !timeless(terminal.text()).includes(timeless(line)))).toEqual([]);
});

test.each(blocks('js'))('a program in %s prints what its comments say', (_, code) => {
  const { cwd, env } = project({ 'example.mjs': code });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(repository, join(cwd, 'node_modules/routeslip'), 'junction');
  const promised = [...code.matchAll(/^console\.log.* \/\/ (.+)$/gm)].map(([, line]) => `${line}\n`).join('');
  expect(promised).not.toBe('');
  expect(execFileSync(process.execPath, ['example.mjs'], { cwd, env, encoding: 'utf8' })).toBe(promised);
});

/** An example is a whole file, a list of agents, or some keys of one agent. */
function asAgentsFile(code) {
  if (code.startsWith('- name')) return `agents:\n${code}`;
  if (/^(agents|priorityOrder|routingMode|arbiter):/m.test(code)) return code;
  return `agents:\n- name: example\n  description: An example\n${code.replace(/^/gm, '  ')}`;
}

test.each(blocks('yaml').filter(([, code]) => !code.startsWith('steps:')))(
  'a YAML example in %s loads',
  async (_, code) => {
    const { code: exit, stderr } = await project({ 'agents.yaml': asAgentsFile(code) }).cli(['agents', '--json']);
    expect([exit, stderr]).toEqual([0, '']);
  },
);

test('every command and flag that the manual shows exists', async () => {
  const { cli } = project();
  const shown = new Map();
  const inline = pages.flatMap((page) => textOf(page).match(/`routeslip [^`\n]+`/g) ?? []);
  for (const code of [...inline, ...blocks('sh').map(([, code]) => code.replace(/#.*/g, ''))]) {
    for (const [, command, rest] of code.matchAll(/\brouteslip ([a-z]+)([^|\n]*)/g)) {
      shown.set(command, [...(shown.get(command) ?? []), ...(rest.match(/(?<= )--[a-z-]+/g) ?? [])]);
    }
  }
  expect(shown.size).toBeGreaterThan(15);
  const missing = [];
  for (const [command, flags] of shown) {
    const { stdout } = await cli([command, '--help']);
    missing.push(
      ...[`routeslip ${command}`, ...flags]
        .filter((word) => !stdout.includes(word))
        .map((word) => `${command}: ${word}`),
    );
  }
  expect(missing).toEqual([]);
});

test('every link in the manual leads somewhere', () => {
  const anchorsOf = (page) =>
    [...textOf(page).matchAll(/^#+ (.+)$/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = pages.flatMap((page) =>
    [...textOf(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      const found = existsSync(join(repository, target)) && (!anchor || anchorsOf(target).includes(anchor));
      return found ? [] : [`${page} ${link}`];
    }),
  );
  expect(broken).toEqual([]);
});
