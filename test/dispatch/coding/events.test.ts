import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Turn } from '../../../src/dispatch/coding/acp/turn.ts';
import { stepJob } from '../../../src/dispatch/coding/job.ts';
import { LineSplitter } from '../../../src/dispatch/coding/json.ts';
import {
  escapeEveryAt,
  escapeInlineShell,
  escapeMentions,
  escapeSkills,
  plainText,
} from '../../../src/dispatch/coding/plain-text.ts';
import { headlessClis } from '../../../src/dispatch/coding/run.ts';
import { Transcript } from '../../../src/dispatch/coding/transcript.ts';
import { StepFailure } from '../../../src/dispatch/runner.ts';
import { scratch } from '../../support/sandbox.ts';
import { agentOf, handoffOf } from '../support.ts';

const seeded = { seed: 3, numRuns: 200 };
const job = stepJob(
  'claude',
  {},
  { agent: agentOf([]), handoff: handoffOf(), env: {}, folder: scratch(), onOutput() {} },
);

function acpReader(transcript) {
  const turn = new Turn(transcript);
  return (event) => (event?.stopReason ? turn.finish(event) : turn.update(event));
}

/** The step's output, or the kind of its failure. */
function outcomeOf(host, events) {
  const transcript = new Transcript(host, job);
  const read = host === 'acp' ? acpReader(transcript) : (event) => headlessClis[host].read(event, transcript);
  try {
    for (const event of events) read(event);
    return { output: transcript.verdict().output };
  } catch (error) {
    if (error instanceof StepFailure) return { kind: error.kind };
    throw error;
  }
}

const piEnd = (fields) => ({ type: 'message_end', message: { role: 'assistant', content: [], ...fields } });

/** For each CLI, a refused edit and an answer, as it reports them. */
const samples = {
  claude: {
    refusal: [
      { type: 'assistant', message: { content: [{ type: 'tool_use', id: 'a', name: 'Write', input: {} }] } },
      { type: 'user', message: { content: [{ type: 'tool_result', tool_use_id: 'a', is_error: true }] } },
    ],
    answer: (result) => [{ type: 'result', subtype: 'success', num_turns: 1, result, usage: { input_tokens: 1 } }],
  },
  codex: {
    refusal: [{ type: 'item.completed', item: { id: 'a', type: 'file_change', changes: [], status: 'failed' } }],
    answer: (text) => [{ type: 'item.completed', item: { type: 'agent_message', text } }, { type: 'turn.completed' }],
  },
  pi: {
    refusal: [
      { type: 'tool_execution_start', toolCallId: 'a', toolName: 'write', args: { path: 'x' } },
      { type: 'tool_execution_end', toolCallId: 'a', isError: true },
    ],
    answer: (text) => [piEnd({ content: [{ type: 'text', text }], stopReason: 'stop' })],
  },
  gemini: {
    refusal: [
      { type: 'tool_use', tool_id: 'a', tool_name: 'write_file', parameters: {} },
      { type: 'tool_result', tool_id: 'a', status: 'error', error: { type: 'tool_not_registered' } },
    ],
    answer: (content) => [
      { type: 'message', role: 'assistant', content },
      { type: 'result', status: 'success' },
    ],
  },
  copilot: {
    refusal: [{ type: 'tool.execution_complete', data: { toolCallId: 'a', error: { code: 'denied' } } }],
    answer: (content) => [
      { type: 'assistant.message', data: { content } },
      { type: 'result', exitCode: 0 },
    ],
  },
  acp: {
    refusal: [
      { sessionUpdate: 'tool_call', toolCallId: 'a', kind: 'edit', status: 'failed', locations: [{ path: 'x' }] },
    ],
    answer: (text) => [{ sessionUpdate: 'agent_message_chunk', content: { text } }, { stopReason: 'end_turn' }],
  },
};

/** The value with some of its parts, at any depth, replaced by any JSON. */
function damaged(value) {
  let kept = fc.constant(value);
  if (Array.isArray(value)) kept = fc.tuple(...value.map(damaged));
  else if (typeof value === 'object') {
    kept = fc.record(Object.fromEntries(Object.entries(value).map(([key, part]) => [key, damaged(part)])));
  }
  return fc.oneof({ arbitrary: kept, weight: 6 }, { arbitrary: fc.jsonValue({ maxDepth: 1 }), weight: 1 });
}

describe.each(Object.entries(samples))('the events of %s', (host, { refusal, answer }) => {
  const prose = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('Error: 401', 'Permission denied', ' \n'));

  test('give a status that does not depend on what the answer says', () => {
    fc.assert(
      fc.property(prose, (text) => {
        expect(outcomeOf(host, answer(text))).toEqual(text.trim() ? { output: text } : { kind: 'empty' });
        expect(outcomeOf(host, [...refusal, ...answer(text)])).toEqual({ kind: 'blocked' });
      }),
      seeded,
    );
  });

  test('are no success when they stop short', () => {
    expect(outcomeOf(host, answer('So far').slice(0, -1))).toEqual({ kind: 'empty' });
  });

  test('give text or a failure, however they are damaged', () => {
    fc.assert(
      fc.property(fc.tuple(...[...refusal, ...answer('Done.')].map(damaged)), (events) => {
        const { output, kind } = outcomeOf(host, events);
        expect(output ?? kind).toMatch(/\S/);
      }),
      seeded,
    );
  });
});

test('an error that Pi retries past is no failure', () => {
  const failed = piEnd({ stopReason: 'error', errorMessage: '529' });
  expect(outcomeOf('pi', [failed])).toEqual({ kind: 'error' });
  expect(outcomeOf('pi', [failed, ...samples.pi.answer('Done.')])).toEqual({ output: 'Done.' });
});

test('lines come out the same wherever the text was cut', () => {
  fc.assert(
    fc.property(fc.array(fc.stringMatching(/^[ab\n]{0,6}$/)), (pieces) => {
      const splitter = new LineSplitter();
      expect([...pieces, '\n'].flatMap((piece) => splitter.push(piece))).toEqual(pieces.join('').split('\n'));
    }),
    seeded,
  );
});

describe('escaping', () => {
  test.each([
    [escapeMentions, /(^|\s)@\S/],
    [escapeEveryAt, /(?<!\\)@/],
    [escapeSkills, /\$[a-z]/],
    [escapeInlineShell, /!`|```!/],
  ])('%o leaves nothing to act on, and adds only backslashes', (escapeText, active) => {
    fc.assert(
      fc.property(fc.stringMatching(/^[@$!`\\a \n]{0,16}$/), (text) => {
        expect(escapeText(text)).not.toMatch(active);
        expect(escapeText(text).replaceAll('\\', '')).toBe(text.replaceAll('\\', ''));
      }),
      seeded,
    );
  });

  test('leaves addresses and prices alone', () => {
    const text = 'Mail a@b.example about the $5 @ noon!';
    expect(plainText(text, escapeMentions, escapeSkills, escapeInlineShell)).toBe(text);
  });
});
