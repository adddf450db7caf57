import { expect, test } from 'vitest';
import { agent, agents, chain, single, unfit, workshop } from '../../cli/workshop.ts';
import { inPi } from './stand-in.ts';

const rivals = [agent('style', 'Checks style.', ['review']), agent('safety', 'Checks safety.', ['review'])];

test('a sure request is dispatched with the conversation, and says where and why', async () => {
  const place = workshop();
  const branch = [
    { message: { role: 'user', content: 'the parser is in a.ts' } },
    { message: { role: 'toolResult', content: [{ type: 'text', text: 'a file that was read' }] } },
    { message: { role: 'assistant', content: [{ type: 'text', text: 'noted' }] } },
  ];
  const pi = await inPi(place, { answers: [], branch });
  expect(await pi.type(single)).toBe('handled');
  expect(pi.notes).toEqual([expect.stringMatching(/^Routed to reviewer\. .*"review"/)]);
  expect(pi.messages[0].content).toContain('result of reviewer');
  expect(place.read('reviewer.packet')).toMatch(/user: the parser is in a\.ts\s+assistant: noted/);
});

test('what is no sure task passes through, and leaves no trace', async () => {
  const place = workshop();
  const pi = await inPi(place, { answers: [] });
  const lines = [unfit, '', 'review', 'yes, go ahead', '/review the parser', 'no, this should go to writer'];
  for (const line of lines) expect(await pi.type(line), line).toBe('continue');
  expect(await pi.type(single, { images: [{}] })).toBe('continue');
  expect(await pi.type(single, { source: 'extension' })).toBe('continue');
  pi.context.isIdle = () => false;
  expect(await pi.type(single)).toBe('continue');
  expect([pi.notes, pi.messages, await place.json('runs')]).toEqual([[], [], []]);
});

test.each([
  ['the project is untrusted', single, {}, { trusted: false }],
  ['routeslip dispatched this Pi', single, {}, { env: { ROUTESLIP_DEPTH: '1' } }],
  ['the agent is unavailable', single, { agents: [{ ...agents[1], run: { claude: {} } }] }],
  ['routing always asks', single, { routingMode: 'ask' }],
  ['routing would guess', single, { routingMode: 'auto', agents: rivals }],
  ['only the fallback would take it', unfit, { fallback: 'coder' }],
  ['nobody can approve the plan', chain, {}, { answers: undefined }],
])('input passes through when %s', async (_, line, settings, options = {}) => {
  const place = workshop({}, settings);
  const pi = await inPi(place, { answers: [], ...options });
  expect(await pi.type(line)).toBe('continue');
  expect(await place.json('runs')).toEqual([]);
});

test.each([
  ['agents.yaml', { 'agents.yaml': 'agents: [' }, []],
  ['the disk is on fire', { 'reviewer.fails': '' }, ['aborted']],
])('after a failure (%s) the input goes to Pi, and the cause is shown', async (cause, files, statuses) => {
  const place = workshop(files);
  const pi = await inPi(place, { answers: [] });
  expect(await pi.type(single)).toBe('continue');
  expect(pi.notes.at(-1)).toContain(cause);
  expect((await place.json('runs')).map(({ status }) => status)).toEqual(statuses);
});

test('a typed chain runs only once confirmed, and a failure in it is asked about', async () => {
  const place = workshop({ 'reviewer.fails': '' });
  const pi = await inPi(place, { answers: [false, true, 'skip'] });
  expect([await pi.type(chain), place.calls()]).toEqual(['continue', []]);
  expect([await pi.type(chain), place.calls()]).toEqual(['handled', ['coder', 'reviewer', 'writer']]);
  expect(pi.dialogs[2]).toMatch(/the disk is on fire\nretry\nskip\nabort/);
  expect(pi.messages.at(-1).details.status).toBe('partial');
});

test('the line after a question is left for the model, which can take it as the answer', async () => {
  const pi = await inPi(workshop(), { answers: [] });
  await pi.call('route_agent', { taskDescription: unfit });
  expect([await pi.type(single), await pi.type(single)]).toEqual(['continue', 'handled']);
});

test('/assign-agent asks which agent when routing cannot tell', async () => {
  const place = workshop({}, { agents: rivals });
  const pi = await inPi(place, { answers: ['style', 'safety', undefined] });
  for (const task of [single, unfit, unfit]) await pi.assign(task);
  expect(place.calls()).toEqual(['style', 'safety']);
  expect(pi.messages.map(({ details }) => details.status)).toEqual(['completed', 'completed', 'no-match']);
});

test('/assign-agent says what it lacks', async () => {
  const pi = await inPi(workshop(), { answers: [], trusted: false });
  for (const task of [' ', single]) await pi.assign(task);
  expect(pi.notes).toEqual([expect.stringContaining('/assign-agent TASK'), expect.stringContaining('routeslip trust')]);
});
