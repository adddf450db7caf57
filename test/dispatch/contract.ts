import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { until } from '../support/sandbox.ts';
import { start } from './support.ts';

/**
 * What every runner must do. `setUp('answer' | 'fail' | 'hang')` arranges for the far end to reply "the answer", to
 * fail, or never to reply. It gives `{ run, env?, cwd?, agent?, received }`, where `received()` is all that has
 * reached the far end.
 *
 * `seconds` is the deadline of the timeout case, `price` what the runner reports for an answer, and `task` a step that
 * it can take. `withholds` is for a runner that must not pass on earlier outputs.
 */
export function runnerContract(name, setUp, { seconds = 0.5, price, task = 'do the work', withholds = false } = {}) {
  async function begin(behaviour, settings = {}, fields = {}) {
    const { run, env, cwd, agent, received } = await setUp(behaviour);
    const handoff = { task, ...(cwd && { cwd }), ...fields };
    return { ...start(Object.assign(run, settings), { agent, env, handoff }), received };
  }

  const recordsIn = (folder) => (existsSync(join(folder, 'processes')) ? readdirSync(join(folder, 'processes')) : []);

  describe(`the ${name} runner`, () => {
    test('answers, and says who did', async () => {
      const { result, folder } = await begin('answer');
      const { output, error, source, metadata } = await result;
      expect(error).toBeUndefined();
      expect(output).toContain('the answer');
      expect(metadata.tried).toEqual([{ source, outcome: 'answered' }]);
      expect(name).toContain(source);
      expect(recordsIn(folder)).toEqual([]);
    });

    test('reports a failure as one', async () => {
      const { error } = await (await begin('fail')).result;
      expect(['exit', 'error', 'http', 'auth']).toContain(error?.kind);
      expect(error.message).toMatch(/\w+ \w+/);
    });

    test('times out', async () => {
      const { result, folder } = await begin('hang', { timeout: seconds });
      expect((await result).error).toMatchObject({ kind: 'timeout', message: expect.stringContaining(`${seconds} s`) });
      expect(recordsIn(folder)).toEqual([]);
    });

    test('can be cancelled', async () => {
      const { result, received, cancel, folder } = await begin('hang');
      await until(received, 120_000);
      cancel();
      expect((await result).error.kind).toBe('cancelled');
      expect(recordsIn(folder)).toEqual([]);
    });

    test(withholds ? 'sends nothing of a large input' : 'passes on a large input whole', async () => {
      // Too much for a pipe's buffer, or for one argument.
      const text = `${'word '.repeat(25_000)}LAST-OF-THE-OUTPUT`;
      const context = `${'more '.repeat(25_000)}LAST-OF-THE-CONTEXT`;
      const { result, received } = await begin(
        'answer',
        {},
        { context, outputs: [{ step: 0, agent: 'earlier', text }] },
      );
      expect((await result).error).toBeUndefined();
      if (withholds) expect(received()).not.toMatch(/word word|more more/);
      else expect([received().includes(text), received().includes(context)]).toEqual([true, true]);
    });

    test('costs what it reports, or else what was configured', async () => {
      expect((await (await begin('answer', { cost: 0.25 })).result).cost).toBeCloseTo(price ?? 0.25, 8);
    });
  });
}
