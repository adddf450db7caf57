import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { beforeAll, describe, expect, test } from 'vitest';
import { bin, scratch, until, writeFiles } from '../../support/sandbox.ts';
import { definition, hooked, pdfPrompt, started } from './support.ts';

const silence = { code: 0, stdout: '' };
const filesIn = (folder) => readdirSync(folder).map((name) => join(folder, name));

/** An environment in which every program that the hook starts, and every rebuild, leaves a line. */
function watched() {
  const log = join(scratch(), 'log');
  const probe = `const programs = require('node:child_process');
    for (const name of ['spawn', 'execFile', 'spawnSync', 'execFileSync']) {
      const start = programs[name];
      programs[name] = (...args) => {
        require('node:fs').appendFileSync(${JSON.stringify(log)}, require('node:path').basename(args[1][0]) + '\\n');
        return start(...args);
      };
    }`;
  const folder = writeFiles(scratch(), { 'probe.cjs': probe });
  const starts = () => (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : []);
  return { env: { NODE_OPTIONS: `--require "${join(folder, 'probe.cjs')}"` }, starts };
}

describe('exits 0', () => {
  let place: ReturnType<typeof hooked>;
  beforeAll(async () => {
    place = await started();
  });

  function open() {
    const child = spawn(process.execPath, [bin, 'hook'], { env: place.env });
    child.stdin.on('error', () => {});
    return { child, code: once(child, 'exit').then(([code]) => code) };
  }

  test.each([['--nope'], ['--host'], ['--host=constructor'], ['stray'], ['--agents=']])('on %s', async (flag) => {
    expect(await place.send({ prompt: pdfPrompt }, [flag])).toMatchObject(silence);
    expect(await place.cli(['--json', 'hook', flag])).toMatchObject(silence);
  });

  test.each(['', '{', 'null', '[]', '"a"', '{"prompt":7}', '\0\xff', '{"prompt":"fill in a form","cwd":"/no/such"}'])(
    'on the input %j',
    async (input) => {
      expect(await place.cli(['hook'], { input })).toMatchObject(silence);
    },
  );

  test('on a huge prompt, with a hint up to the limit and none beyond', async () => {
    const prompt = (lines) => `${pdfPrompt}\n\`\`\`\n${'{ "a": 1 }\n'.repeat(lines)}\`\`\``;
    expect(await place.hint(prompt(100_000))).toContain('/pdf-forms');
    expect(await place.send({ prompt: prompt(400_000) })).toMatchObject(silence);
  });

  test('with a hint when stdin stays open after the event', async () => {
    const { child, code } = open();
    child.stdin.write(place.eventOf({ prompt: pdfPrompt }));
    expect(await text(child.stdout)).toContain('/pdf-forms');
    expect(await code).toBe(0);
  });

  test('when nothing ever comes, or the input never ends', async () => {
    const [idle, flooded] = [open(), open()];
    new Readable({
      read() {
        this.push('}'.repeat(9999));
      },
    }).pipe(flooded.child.stdin);
    expect([await idle.code, await flooded.code]).toEqual([0, 0]);
  });

  test('when stdout and stderr are closed', async () => {
    const { child, code } = open();
    child.stdout.destroy();
    child.stderr.destroy();
    child.stdin.end(place.eventOf({ prompt: pdfPrompt }));
    expect(await code).toBe(0);
  });

  test('when the state folder cannot be made', async () => {
    const env = { ROUTESLIP_HOME: join(place.cwd, '.claude/skills/pdf-forms/SKILL.md/state') };
    expect(await place.send({ prompt: pdfPrompt }, [], { env })).toMatchObject(silence);
  });
});

describe('the index', () => {
  test('is built by one process for twenty prompts', async () => {
    const { env, starts } = watched();
    const { hint, isClaimed } = hooked({}, env);
    await Promise.all(Array.from({ length: 20 }, () => hint(pdfPrompt)));
    await until(() => !isClaimed());
    expect(await hint(pdfPrompt)).toContain('/pdf-forms');
    expect(starts()).toEqual(['rebuild.cjs']);
  });

  test('is left alone when the claim on it goes as the hook looks', async () => {
    const { indexes, hint } = await started();
    const index = filesIn(indexes).find((file) => file.endsWith('.index'));
    rmSync(index);
    // A dangling link can be neither created nor read, like a claim that is released between the two.
    symlinkSync(`${index}.gone`, `${index}.claim`);
    expect(await hint(pdfPrompt)).toBe('');
  });

  test('is refreshed when a session starts', async () => {
    const { begin, hint, isClaimed } = hooked();
    expect(await begin()).toMatchObject(silence);
    await until(() => !isClaimed());
    expect(await hint(pdfPrompt)).toContain('/pdf-forms');
  });

  test('still serves while stale, but not for a skill that is gone', async () => {
    const { cwd, hint, isClaimed } = await started();
    writeFiles(cwd, { '.claude/skills/sonnets/SKILL.md': definition('sonnets', 'Composes rhyming sonnets.') });
    expect(await hint(pdfPrompt)).toContain('/pdf-forms');
    await until(() => !isClaimed());
    expect(await hint('compose a rhyming sonnet')).toContain('/sonnets');
    rmSync(join(cwd, '.claude/skills/sonnets'), { recursive: true });
    expect(await hint('compose a rhyming sonnet')).toBe('');
    await until(() => !isClaimed());
  });

  test('is rebuilt when damaged', async () => {
    const { indexes, hint } = await started();
    for (const file of filesIn(indexes)) writeFileSync(file, readFileSync(file).fill(7, 200, 300));
    expect(await hint(pdfPrompt)).toBe('');
    await until(() => hint(pdfPrompt));
  });

  test('is not rebuilt again and again from a broken agents.yaml', async () => {
    const { env, starts } = watched();
    const { cwd, indexes, begin, hint } = hooked({ 'agents.yaml': 'agents: [' }, env);
    await begin();
    for (let prompt = 0; prompt < 3; prompt++) expect(await hint(pdfPrompt)).toBe('');
    expect(starts()).toHaveLength(1);

    for (const claim of filesIn(indexes)) utimesSync(claim, 1, 1);
    await Promise.all([begin(), begin(), begin()]);
    expect(starts()).toHaveLength(2);

    writeFiles(cwd, { 'agents.yaml': 'agents: []' });
    await until(() => hint(pdfPrompt));
    expect(starts()).toHaveLength(3);
  });
});

test('starts no git for a tie and no arbiter, even in a trusted project', async () => {
  const { env, starts } = watched();
  const twin = (name) => ({
    [`.claude/skills/${name}/SKILL.md`]: definition(name, 'Translates subtitles into French.'),
  });
  const agents = { agents: [], priorityOrder: ['other'], arbiter: { command: ['sh', '-c', 'echo one'] } };
  const { cli, send } = await started({ ...twin('one'), ...twin('two'), 'agents.yaml': agents });
  expect((await cli(['trust'])).code).toBe(0);
  expect((await send({ prompt: 'translate these subtitles' }, [], { env })).stdout).toContain('/one');
  expect(starts()).toEqual([]);
});

test("gives up on a project's file pattern that would backtrack for ever", async () => {
  const twin = (name) => ({ [`.claude/skills/${name}/SKILL.md`]: definition(name, 'Translates subtitles.') });
  const agents = { agents: [], contextRules: [{ filePattern: `${'*?'.repeat(20)}X`, preferPlugins: ['two'] }] };
  const { send } = await started({ ...twin('one'), ...twin('two'), 'agents.yaml': agents });
  const done = await send({ prompt: `translate the subtitles in ${'film'.repeat(20)}.txt` });
  expect(done).toMatchObject({ ...silence, stderr: expect.stringContaining('too slow to match') });
});

test('the code cache is reused while sound, and replaced when damaged or open to others', async () => {
  const { env, hint } = await started();
  const expected = await hint(pdfPrompt);
  const [cache] = filesIn(join(env.ROUTESLIP_HOME, 'code'));

  async function isReplacedAfter(change) {
    change();
    const { ino } = statSync(cache);
    expect(await hint(pdfPrompt)).toBe(expected);
    return statSync(cache).ino !== ino;
  }
  expect(await isReplacedAfter(() => {})).toBe(false);
  expect(await isReplacedAfter(() => writeFileSync(cache, readFileSync(cache).fill(255, 5000, 9000)))).toBe(true);
  expect(await isReplacedAfter(() => writeFileSync(cache, readFileSync(cache).subarray(0, 9000)))).toBe(true);
  expect(await isReplacedAfter(() => chmodSync(cache, 0o666))).toBe(true);
});
