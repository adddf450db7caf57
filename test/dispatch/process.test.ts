import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { endLeftovers, recordProcess } from '../../src/dispatch/leftovers.ts';
import { processStamp } from '../../src/support/process-stamp.ts';
import { cleanEnv, repository, scratch, until } from '../support/sandbox.ts';
import { agentOf, handoffOf, node, shell, start, step } from './support.ts';

const alive = (pid) => processStamp(Number(pid)) !== undefined;
const daemon = (stdio) =>
  `const child = require('child_process').spawn('sleep', ['60'], { detached: true, stdio: '${stdio}' });
   child.unref(); console.log(child.pid);`;

describe('a command', () => {
  test('runs in the directory of the run, one level deeper, with no shell', async () => {
    const script = 'console.log(process.cwd(), process.env.ROUTESLIP_DEPTH, process.argv[1])';
    const { result, cwd } = start({ command: ['node', '-e', script, '$HOME;x'] }, { env: { ROUTESLIP_DEPTH: '1' } });
    expect(await result).toMatchObject({ output: `${cwd} 2 $HOME;x\n`, source: 'command', cost: 0 });
  });

  test('is not started at depth 3', async () => {
    const { result, cwd } = start(shell(': > ran'), { env: { ROUTESLIP_DEPTH: '3' } });
    expect((await result).error).toMatchObject({ kind: 'limit', message: expect.stringContaining('ROUTESLIP_DEPTH') });
    expect(readdirSync(cwd)).toEqual([]);
  });

  test('may succeed in silence, and without reading a large packet', async () => {
    const result = await step(shell(':'), { handoff: { request: 'x'.repeat(3e6) } });
    expect([result.output, result.error]).toEqual(['', undefined]);
  });

  test('fails with the tail of its stderr', async () => {
    const { error } = await step(node('console.error("x".repeat(9000) + "disk on fire"); process.exitCode = 3'));
    expect(error.kind).toBe('exit');
    expect(error.message).toMatch(/^node exited with code 3: x{1000,2000}disk on fire$/);
  });

  test('names the signal that killed it', async () => {
    expect((await step(shell('kill -9 $$'))).error).toEqual({ kind: 'exit', message: 'sh was killed by SIGKILL.' });
  });

  test('is unavailable when the program is missing', async () => {
    const { error } = await step({ command: ['no-such-program'] });
    expect(error).toMatchObject({ kind: 'unavailable', message: expect.stringContaining('no-such-program') });
  });

  test('keeps a character whole that arrives in two pieces', async () => {
    const { result, streamed } = start(shell(String.raw`printf '\303'; sleep 0.1; printf '\251'`));
    expect([(await result).output, streamed()]).toEqual(['é', 'é']);
  });

  test('has its exact bytes kept when it prints binary', async () => {
    const { metadata } = await step(node('process.stdout.write(Buffer.from([255, 0, 254]))'));
    expect([...readFileSync(metadata.notice.split(' are in ')[1])]).toEqual([255, 0, 254]);
  });

  test('gives only the file when its binary output is too large as text', async () => {
    const { output, metadata } = await step(node('process.stdout.write(Buffer.alloc(23e6, 255))'));
    expect(output).toBe(metadata.notice);
  });

  test.each(['', '>&2'])('is stopped when it never stops printing %s', async (redirect) => {
    const { error } = await step(shell(`cat /dev/zero ${redirect}`));
    expect(error).toMatchObject({ kind: 'limit', message: expect.stringContaining('64 MiB') });
  });
});

describe('nothing is left behind', () => {
  test('by a program that ignores SIGTERM', async () => {
    const { result, streamed, cancel } = start(shell('trap "" TERM; sleep 60 & echo $$ $!; wait'));
    const pids = (await until(streamed)).trim().split(' ');
    cancel();
    expect((await result).error.kind).toBe('cancelled');
    expect(pids.map(alive)).toEqual([false, false]);
  });

  test('by a program that tidies up on SIGTERM and exits 0', async () => {
    const { result, streamed, cancel, cwd } = start(shell('trap ": > tidied; exit 0" TERM; echo up; sleep 60 & wait'));
    await until(streamed);
    cancel();
    expect((await result).error.kind).toBe('cancelled');
    expect(readdirSync(cwd)).toEqual(['tidied']);
  });

  test.each([
    ['holds the pipes', shell('sleep 60 & echo $!')],
    ['has cleared its environment', shell('env -i sleep 60 & echo $!')],
    ['has left the group and holds the pipes', node(daemon('inherit'))],
    ['has left the group and let go of the pipes', node(daemon('ignore'))],
  ])('by a grandchild that %s', async (_, run) => {
    const { output, error } = await step(run);
    expect(error).toBeUndefined();
    expect(output).toMatch(/^\d+\n$/);
    expect(alive(output)).toBe(false);
  });
});

describe('after the owner is killed', () => {
  async function orphan(script) {
    const folder = scratch();
    const args = JSON.stringify([agentOf(shell(script)), handoffOf()]);
    const code = `import { dispatch } from './src/dispatch/dispatch.ts';
      const io = { signal: new AbortController().signal, env: process.env, folder: ${JSON.stringify(folder)} };
      await dispatch(...${args}, { ...io, onOutput: (text) => process.stdout.write(text) });`;
    const flags = ['--import', 'tsx', '--input-type=module', '-e', code];
    const owner = spawn(process.execPath, flags, { cwd: repository, env: cleanEnv() });
    const pid = Number(String((await once(owner.stdout, 'data'))[0]));
    owner.kill('SIGKILL');
    await once(owner, 'exit');
    expect(alive(pid)).toBe(true);
    const records = join(folder, 'processes');
    return { folder, pid, record: join(records, readdirSync(records)[0]) };
  }

  test('the record finds a child that cleared its environment', async () => {
    const { folder, pid, record } = await orphan(`exec env -i /bin/sh -c 'echo $$; exec sleep 60'`);
    await endLeftovers(folder);
    expect([alive(pid), existsSync(record)]).toEqual([false, false]);
  });

  test('the mark finds a child whose id was never recorded', async () => {
    const { folder, pid, record } = await orphan('echo $$; exec sleep 60');
    writeFileSync(record, '');
    await endLeftovers(folder);
    expect(alive(pid)).toBe(false);
  });

  test('a stranger that was given the recorded id is left alone', async () => {
    const folder = scratch();
    const stranger = spawn('sleep', ['60'], { detached: true, stdio: 'ignore' });
    writeFileSync(join(folder, 'processes', recordProcess(folder).mark), `${stranger.pid}\nanother start time`);
    await endLeftovers(folder);
    expect(alive(stranger.pid)).toBe(true);
    stranger.kill();
  });

  test('a run that started no process needs no folder', async () => {
    await expect(endLeftovers(join(scratch(), 'none'))).resolves.toBeUndefined();
  });
});
