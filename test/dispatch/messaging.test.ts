import { expect, test } from 'vitest';
import { messageTextOf } from '../../src/dispatch/runners/message-text.ts';
import { serve } from './server.ts';
import { step } from './support.ts';

const after = (text) => [{ step: 1, agent: 'writer', text }];
const textOf = (task, outputs = [], skipped = []) => messageTextOf({ task, outputs, skipped });

test.each([
  ['send "deploy done" to slack', 'deploy done'],
  ['send “deploy done” to the “ops” channel', 'deploy done'],
  ["post 'we're live' in #general", "we're live"],
  ['post in the "ops" channel: back at 10:30', 'back at 10:30'],
  ['post to channel "ops" saying all clear', 'all clear'],
  ['send the message "she said "no" again" on telegram', 'she said "no" again'],
  ['send a message to the channel "hello everyone"', 'hello everyone'],
  ['send to slack: line one\nline "two": three', 'line one\nline "two": three'],
  ['send this to slack: "lunch is here"', 'lunch is here'],
  ['tell the team on slack that the build is green', 'the build is green'],
  ['let the team know that we shipped, on slack', 'we shipped'],
  ['send a telegram message saying I am late', 'I am late'],
  ['announce that v2 is out', 'v2 is out'],
  ['slack: standup in five', 'standup in five'],
])('%j sends %j, with or without a previous output', (task, text) => {
  expect([textOf(task), textOf(task, after('other'))]).toEqual([text, text]);
});

test.each([
  ['post it to slack', 'NOTES'],
  ['send that to #general', 'NOTES'],
  ['send that summary on telegram', 'NOTES'],
  ['post the changelog in the "releases" channel', 'NOTES'],
  ['post it to "#releases"', 'NOTES'],
  ['post the summary to slack so that everyone sees it', 'NOTES'],
  ['notify the team', 'NOTES'],
  ['share on slack', 'NOTES'],
  ['post test results to slack', 'NOTES'],
  ['send Bob the list on telegram', 'NOTES'],
  ['slack-connector: post it', 'NOTES'],
  ['send a message that sums up the findings', 'NOTES'],
  ['share it on slack saying "fresh notes"', 'fresh notes\n\nNOTES'],
])('after a step, %j sends %j', (task, text) => {
  expect(textOf(task, after('NOTES\n'))).toBe(text);
});

test.each([
  ['post the release notes to slack', [], [], /no message to send/],
  ['post the notes for "v2" to slack', [], [], /no message to send/],
  ['read the last message in #general', after('NOTES'), [], /only send/],
  ['say good morning to the team on slack', after('NOTES'), [], /unclear what to send/],
  ['post hello world in #general', after('NOTES'), [], /unclear what to send/],
  ['send a reminder to slack about the standup', after('NOTES'), [], /unclear what to send/],
  ['search slack for "outage"', [], [], /only send/],
  ['set up a telegram bot called "helper"', [], [], /only send/],
  ['post it to slack', after('raw findings'), [{ step: 2, agent: 'summariser' }], /skipped/],
])('%j sends nothing', (task, outputs, skipped, reason) => {
  expect(() => textOf(task, outputs, skipped)).toThrow(reason);
});

test('a message that was just sent can be sent on, without its receipt', async () => {
  const { url } = await serve(() => ({ body: 'ok' }));
  const { output } = await step({ slack: { url } }, { handoff: { task: 'send "hello"' } });
  expect(textOf('send it on telegram', after(output))).toBe('hello');
});

test('without a connector the step is unavailable, and names what to set', async () => {
  expect((await step({ slack: {} })).error).toEqual({
    kind: 'unavailable',
    message: expect.stringContaining('SLACK_WEBHOOK_URL'),
  });
  expect((await step({ telegram: {} })).error.message).toContain('TELEGRAM_BOT_TOKEN and TELEGRAM_CHAT_ID');
});

test('Slack gets the message alone, as text', async () => {
  const { url, requests } = await serve(() => ({ body: 'ok' }));
  const handoff = { task: 'post it', outputs: after('<!channel> a & b') };
  await step({ slack: {} }, { env: { SLACK_WEBHOOK_URL: `${url}/services/x` }, handoff });
  expect(requests.map(({ json }) => json)).toEqual([{ text: '&lt;!channel&gt; a &amp; b' }]);
});

async function telegram(answer, text) {
  const { url, requests } = await serve(() => answer(requests.length));
  const env = { TELEGRAM_BASE_URL: url, TELEGRAM_BOT_TOKEN: '123:abcdefgh', TELEGRAM_CHAT_ID: '-42' };
  return {
    requests,
    result: await step({ telegram: {} }, { env, handoff: { task: 'send it', outputs: after(text) } }),
  };
}

test('Telegram gets a long message whole, in parts', async () => {
  const text = `a${'😀'.repeat(5000)}`;
  const { requests } = await telegram(() => ({ body: { ok: true } }), text);
  const parts = requests.map(({ json }) => json.text);
  expect(requests[0]).toMatchObject({ url: '/bot123:abcdefgh/sendMessage', json: { chat_id: '-42' } });
  expect(parts.map((part) => part.length <= 4096 && part.isWellFormed())).toEqual([true, true, true]);
  expect(parts.join('')).toBe(text);
});

test('a part that was sent is never sent again', async () => {
  const busy = { status: 429, headers: { 'retry-after': '0' }, body: '' };
  const { requests, result } = await telegram(
    (count) => (count === 1 ? { body: { ok: true } } : busy),
    'x'.repeat(5000),
  );
  expect([requests.length, result.error.message]).toEqual([2, expect.stringContaining('Only 1 of')]);
});
