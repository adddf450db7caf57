import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { diagnose } from '../../src/dispatch/diagnose.ts';
import { termsOf } from '../../src/dispatch/terms.ts';
import { cleanEnv, scratch, until } from '../support/sandbox.ts';
import { serve } from './server.ts';
import { agentOf, node, shell, start, step } from './support.ts';

const says = (text, settings = {}) => Object.assign(() => text, settings);
const outcomes = ({ metadata }) => metadata.tried.map(({ outcome }) => outcome);
const site = { env: cleanEnv(), cwd: scratch() };
const answering = async (reply) => ({ http: { url: (await serve(() => reply)).url } });

describe('order', () => {
  test('is cheapest first, ties as written, unknown prices last', async () => {
    const unknown = await answering({ body: { output: 'unknown' } });
    const result = await step([unknown, says('dear', { cost: 5 }), says(null), shell('printf tie'), says('later tie')]);
    expect([result.output, outcomes(result)]).toEqual(['tie', ['declined', 'answered']]);
    expect((await step([unknown, says('dear', { cost: 5 })])).output).toBe('dear');
    expect(await step([unknown])).toMatchObject({ output: 'unknown', cost: undefined });
  });

  test('passes over what is missing or does not match, and says why', async () => {
    const ladder = [
      says('a', { needs: ['SOME_KEY'] }),
      { command: ['absent'] },
      says('b', { when: ['lint'] }),
      says('c'),
    ];
    const { output, metadata } = await step(ladder, { handoff: { task: 'pull the splinter' } });
    expect(output).toBe('c');
    expect(metadata.tried.map(({ reason }) => reason)).toEqual([
      'SOME_KEY is not set',
      'absent was not found on PATH',
      'its `when` (lint) does not match the step',
      undefined,
    ]);
  });

  test.each([
    ['LINT, please', 'lint'],
    ['fix the code\nstyles', 'Code style'],
    ['check the resume', 'résumé'],
    ['東京の天気は', '天気'],
  ])('%j matches when: %s', async (task, phrase) => {
    expect((await step(says('yes', { when: [phrase] }), { handoff: { task } })).output).toBe('yes');
  });

  test('with nothing left, the step is unavailable for every reason', async () => {
    const { error, cost } = await step([shell('echo not mine >&2; exit 69'), says('a', { needs: ['SOME_KEY'] })]);
    expect([error.kind, cost]).toEqual(['unavailable', 0]);
    expect(error.message).toMatch(/sh declined: not mine\n.*SOME_KEY is not set/);
  });
});

describe('after a failure', () => {
  test('of a runner that started, only an idempotent agent goes on', async () => {
    const ladder = [shell('exit 1', { cost: 0.01 }), says('second', { cost: 0.02 })];
    expect(await step(ladder)).toMatchObject({ error: { kind: 'exit' }, source: 'command', cost: 0.01 });
    const result = await step(ladder, { agent: { idempotent: true } });
    expect([result.output, result.cost, outcomes(result)]).toEqual(['second', 0.03, ['failed', 'answered']]);
  });

  test('the error of the runner that started is the one reported', async () => {
    expect((await step([shell('exit 4'), says(null)], { agent: { idempotent: true } })).error.kind).toBe('exit');
  });

  test('a cancelled step goes no further, even if idempotent', async () => {
    const { result, streamed, cancel } = start([shell('echo up; sleep 60'), says('second')], {
      agent: { idempotent: true },
    });
    await until(streamed);
    cancel();
    expect(outcomes(await result)).toEqual(['failed']);
  });

  test.each([
    [401, 'second'],
    [429, 'second'],
    [500, undefined],
    [503, undefined],
  ])('HTTP %i falls to the next runner only if no work was done', async (status, output) => {
    const first = { ...(await answering({ status, body: '' })), cost: 0 };
    expect((await step([first, says('second')])).output).toBe(output);
  });

  test('a refused connection falls to the next runner, and a broken one does not', async () => {
    const closed = await serve(() => {});
    const broken = await serve((_, response) => void response.destroy());
    await closed.close();
    const through = ({ url }) => step([{ http: { url }, cost: 0 }, says('second')]);
    expect((await through(closed)).output).toBe('second');
    expect((await through(broken)).error.kind).toBe('http');
  });
});

describe('Retry-After', () => {
  const busy = (wait) => ({ status: 429, headers: { 'retry-after': wait }, body: '' });

  test('is waited out when it is short', async () => {
    const { url, requests } = await serve(() => (requests.length === 1 ? busy('1') : { body: { output: 'now' } }));
    expect((await step({ http: { url } })).output).toBe('now');
    expect(requests[1].at - requests[0].at).toBeGreaterThanOrEqual(1000);
  });

  test('is not followed for ever', async () => {
    const { url, requests } = await serve(() => busy('0'));
    expect([(await step({ http: { url } })).error.kind, requests.length]).toEqual(['unavailable', 3]);
  });

  test.each(['3600', new Date(Date.now() + 3.6e6).toUTCString()])('%s holds for later steps too', async (wait) => {
    const { url, requests } = await serve(() => busy(wait));
    const ladder = [{ http: { url: `${url}/${wait.length}` }, cost: 0 }, says('second')];
    expect([(await step(ladder)).output, (await step(ladder)).output, requests.length]).toEqual([
      'second',
      'second',
      1,
    ]);
  });
});

describe('a budget', () => {
  test('stops a dearer runner before it starts', async () => {
    const { result, cwd } = start(shell(': > ran', { cost: 0.03 }), { handoff: { budget: 0.02 } });
    expect(await result).toMatchObject({ attempts: 0, cost: 0, error: { kind: 'budget' } });
    expect((await result).error.message).toMatch(/\$0.03.*\$0.02.*retry runs it anyway/);
    expect(readdirSync(cwd)).toEqual([]);
  });

  test('stops an unknown cost', async () => {
    const { error } = await step([says(null), await answering({ body: {} })], { handoff: { budget: 100 } });
    expect(error).toMatchObject({ kind: 'budget', message: expect.stringContaining('unknown cost') });
  });

  test('covers a price that meets it exactly, and whatever is free', async () => {
    expect((await step(says('ran', { cost: 0.1 }), { handoff: { budget: 0.3 - 0.2 } })).output).toBe('ran');
    expect((await step(says('ran'), { handoff: { budget: -1 } })).output).toBe('ran');
  });

  test('counts what failed runners spent', async () => {
    const ladder = [shell('exit 1', { cost: 1 }), says('second', { cost: 1 })];
    const result = await step(ladder, { agent: { idempotent: true }, handoff: { budget: 1.5 } });
    expect([result.error.kind, result.cost, result.attempts]).toEqual(['budget', 1, undefined]);
  });
});

describe('a check', () => {
  const check = shell('read word; [ "$word" = right ] || { echo "wanted right, got $word"; exit 1; }').command;

  test('that fails makes the step fail, keeping its output', async () => {
    const { error, output } = await step(says('wrong\n'), { agent: { check } });
    expect([error.kind, output]).toEqual(['check', 'wrong\n']);
    expect(error.message).toMatch(/exited with code 1: wanted right, got wrong$/);
  });

  test('has its complaint fed back until it passes', async () => {
    const learner = Object.assign(({ packet }) => (packet.includes('got wrong') ? 'right\n' : 'wrong\n'), { cost: 1 });
    const { error, output, attempts, cost } = await step(learner, { agent: { check, retries: 3 } });
    expect([error, output, attempts, cost]).toEqual([undefined, 'right\n', 2, 2]);
  });

  test('is retried no more than retries and the budget allow', async () => {
    const run = says('wrong\n', { cost: 1 });
    expect(await step(run, { agent: { check, retries: 2 } })).toMatchObject({ attempts: 3, error: { kind: 'check' } });
    const limited = await step(run, { agent: { check, retries: 9 }, handoff: { budget: 2 } });
    expect(limited).toMatchObject({ attempts: 2, cost: 2, error: { kind: 'budget' } });
  });

  test('that gives no verdict is not fed back', async () => {
    for (const check of [['absent'], ['sleep', '60']]) {
      const { error, attempts } = await step(says('x', { timeout: 0.3 }), { agent: { check, retries: 2 } });
      expect([error.kind, attempts]).toEqual(['check', undefined]);
    }
  });

  test('never has a runner that failed repeated', async () => {
    expect(outcomes(await step(node('process.exit(1)'), { agent: { check, retries: 2 } }))).toEqual(['failed']);
  });
});

describe('before a step runs', () => {
  const model = { model: { name: 'm', url: '${MODEL_URL}' }, cost: 0.01 };
  const agent = agentOf([model, shell(':', { when: ['lint'], cost: 0.02 })]);
  const ready = { ...site, env: { ...site.env, MODEL_URL: 'set' } };

  test('its terms give the first runner, and the most that any may do', () => {
    expect(termsOf(agent, 'explain', ready)).toMatchObject({ runner: 'model', estimate: 0.01, permissions: 'read' });
    expect(termsOf(agent, 'lint', ready)).toMatchObject({ runner: 'model', permissions: 'unrestricted' });
    expect(termsOf(agent, 'explain', site).unavailable).toContain('MODEL_URL is not set');
  });

  test('an agent with no runner says what to install', () => {
    expect(termsOf(agentOf([]), 'anything', site).unavailable).toMatch(/install/i);
  });

  test('a diagnosis lists what is missing', () => {
    expect(diagnose(agent, site)).toEqual({
      runner: 'command',
      runners: [
        { runner: 'model', cost: 0.01, missing: 'MODEL_URL is not set' },
        { runner: 'command', cost: 0.02, when: ['lint'] },
      ],
    });
  });
});
