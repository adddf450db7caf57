import { join } from 'node:path';
import { expect, test } from 'vitest';
import { step } from '../support.ts';

const acting = (scene) => ({
  acp: { command: ['node', join(import.meta.dirname, 'fixtures/acp-agent.mjs'), JSON.stringify(scene)] },
});
const say = (text) => ({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } });
const at = (...paths) => ({ locations: paths.map((path) => ({ path })) });

const requests = {
  read: { kind: 'read', ...at('a.txt') },
  readOutside: { kind: 'read', ...at('../a.txt') },
  edit: { kind: 'edit', ...at('a.txt') },
  moveOutside: { kind: 'move', ...at('a.txt', '../a.txt') },
  test: { kind: 'execute', rawInput: { command: 'npm test' } },
  disguised: { kind: 'execute', title: 'npm test', rawInput: { command: 'rm a.txt' } },
  unnamed: { kind: 'execute', title: 'npm test' },
  fetch: { kind: 'fetch' },
  list: { kind: 'other', title: 'mcp__cal__list' },
  remove: { kind: 'other', title: 'mcp__cal__remove' },
  mode: { kind: 'switch_mode' },
};

test.each([
  [{}, ['read']],
  [{ permissions: 'edit' }, ['read', 'edit']],
  [{ allow: ['npm test', 'web', 'mcp__cal__list'] }, ['read', 'test', 'fetch', 'list']],
])('with %j, permission is given once to %j', async (agent, granted) => {
  const { output, error } = await step(acting({ ask: Object.values(requests) }), { agent });
  const expected = Object.keys(requests).map((name) => (granted.includes(name) ? 'allow_once' : 'reject_once'));
  expect(JSON.parse(output).choices).toEqual(expected);
  expect(error.kind).toBe('blocked');
});

test('an agent with no further folders gets earlier outputs inline, and is put in the mode that asks', async () => {
  const outputs = [1, 2].map((step) => ({ step, agent: 'earlier', text: `output ${step} @a.txt` }));
  const { output } = await step(acting({ mode: 'yolo' }), { handoff: { step: 3, total: 3, outputs } });
  const { requests } = JSON.parse(output);
  expect(requests['session/prompt'].prompt[0].text).toContain('output 1 \\@a.txt');
  expect(requests['session/set_mode'].modeId).toBe('default');
});

test('cost and tokens are reported', async () => {
  const updates = [say('Do'), say('ne.'), { sessionUpdate: 'usage_update', cost: { amount: 0.5, currency: 'USD' } }];
  const reply = { stopReason: 'end_turn', usage: { inputTokens: 7, outputTokens: 2 } };
  expect(await step(acting({ updates, reply }))).toMatchObject({
    output: 'Done.',
    cost: 0.5,
    metadata: { tokens: { input: 7, output: 2 } },
  });
});

const unasked = { sessionUpdate: 'tool_call', toolCallId: 'a', status: 'completed', ...requests.edit };

test.each([
  [{ updates: [] }, 'empty', 'without any answer'],
  [{ reply: { stopReason: 'refusal' } }, 'error', 'refusal'],
  [{ reply: { stopReason: 'max_tokens' } }, 'limit', 'cut short'],
  [{ updates: [unasked, say('Done.')] }, 'error', 'without asking'],
  [{ crash: 'Out of memory' }, 'exit', 'exited with code 3: Out of memory'],
  [{ signedOut: true }, 'unavailable', 'not signed in'],
])('%j is %s', async (scene, kind, words) => {
  expect((await step(acting(scene))).error).toEqual({ kind, message: expect.stringContaining(words) });
});
