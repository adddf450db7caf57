import { describe, expect, test } from 'vitest';
import { calls, hosts, stepWith } from './steps.ts';

describe.concurrent.each(hosts)('%s', (host) => {
  test('fails on a 401, in the words of the service', async () => {
    const { error, model } = await stepWith(host, { script: [{ status: 401 }] });
    expect(error).toEqual({ kind: 'error', message: expect.stringMatching(/401|The mock refuses/) });
    expect(model.requests.length).toBeLessThanOrEqual(4);
  });

  test('takes the role, reads an earlier output, streams, and answers with its last message', async () => {
    const outputs = [
      { step: 1, agent: 'first', text: 'FROM-THE-FIRST-STEP' },
      { step: 2, agent: 'second', text: 'From the second' },
    ];
    const { error, output, model, streamed, metadata } = await stepWith(host, {
      agent: { instructions: 'Speak like a "ship\'s cook".\nAlways.' },
      handoff: { step: 3, total: 3, outputs },
      script: ({ folder }) => [
        { text: 'Let me look.', ...calls[host].read(`${folder}/outputs/step-1.txt`) },
        'Error: permission denied, it said. All is well.',
      ],
    });
    expect(error).toBeUndefined();
    expect(output).toBe('Error: permission denied, it said. All is well.');
    expect(model.sent()).toContain('Speak like a "ship\'s cook".\nAlways.');
    expect(model.requests.at(-1).results.join()).toContain('FROM-THE-FIRST-STEP');
    expect(streamed).toMatch(/^Let me look\.\n> .+\nError: permission denied/);
    if (host !== 'copilot') expect(metadata.tokens.output).toBeGreaterThanOrEqual(34);
  });
});

test.concurrent.each(['claude', 'codex', 'pi', 'opencode'])('%s is empty when the model says nothing', async (host) => {
  expect((await stepWith(host, { script: [''] })).error.kind).toBe('empty');
});

describe.concurrent('claude', () => {
  test('is blocked when a hook stops the prompt, though it exits 0', async () => {
    const hooks = { UserPromptSubmit: [{ hooks: [{ type: 'command', command: 'echo Not today >&2; exit 2' }] }] };
    const { error, model } = await stepWith('claude', { files: { '.claude/settings.json': { hooks } } });
    expect(error).toEqual({ kind: 'blocked', message: expect.stringContaining('No model was asked') });
    expect(model.requests).toEqual([]);
  });

  test('stops at the rest of the budget', async () => {
    const { error, cost } = await stepWith('claude', {
      run: { claude: {}, cost: 0 },
      handoff: { budget: 0.001 },
      script: ({ path }) => [calls.claude.read(path('absent'))],
    });
    expect([error.kind, cost]).toEqual(['budget', 0.00548]);
  });
});

test.concurrent('pi does not pass off a cut answer as whole', async () => {
  const { error } = await stepWith('pi', { script: [{ text: 'To begin with', cut: true }] });
  expect(error.kind).toBe('limit');
});

test.concurrent('over ACP, the 401 that Copilot gives as its answer is a failure', async () => {
  const run = { acp: { command: ['copilot', '--acp'] } };
  const { error } = await stepWith('copilot', { run, script: [{ status: 401 }] });
  expect(error).toEqual({ kind: 'error', message: expect.stringContaining('401') });
});
