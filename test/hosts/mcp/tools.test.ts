import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { agent, agents, chain, single, unfit, workshop } from '../../cli/workshop.ts';
import { connect } from './client.ts';

test('six tools are offered, and those that can start work make the host ask', async () => {
  const { tools } = await connect(workshop(), { args: [] });
  const rows = tools.map(({ name, inputSchema, annotations }) => [
    name,
    inputSchema.required ?? [],
    annotations.readOnlyHint,
    annotations.destructiveHint,
  ]);
  expect(rows).toEqual([
    ['list_agents', [], true, false],
    ['plan_task', ['taskDescription'], true, false],
    ['route_agent', ['taskDescription'], false, true],
    ['answer_run', ['run', 'answer'], false, true],
    ['get_run', ['run'], true, false],
    ['correct_route', ['agent'], false, true],
  ]);
});

test('an untrusted project can be looked at, and dispatches once it is trusted at a terminal', async () => {
  const place = workshop();
  const { call, value } = await connect(place, { args: [] });
  expect((await value('list_agents', { filter: 'diffs' })).agents).toMatchObject([
    { name: 'reviewer', triggers: ['review'] },
  ]);
  expect(await value('plan_task', { taskDescription: chain })).toEqual(await place.json('route', chain));
  const refused = await call('route_agent', { taskDescription: single });
  expect(refused).toMatchObject({ isError: true, text: expect.stringContaining('routeslip trust') });
  expect(place.calls()).toEqual([]);
  await place.cli(['trust']);
  expect((await value('route_agent', { taskDescription: single })).status).toBe('completed');
});

test('--trust covers only what could run at the start', async () => {
  const place = workshop();
  const { call } = await connect(place);
  place.write({ 'agents.yaml': { discover: false, agents: [...agents, agent('new', 'Deploys.', ['deploy'])] } });
  expect((await call('route_agent', { taskDescription: single })).text).toContain('routeslip trust');
});

test('a broken agents.yaml is a tool error until it is mended', async () => {
  const place = workshop({ 'agents.yaml': 'agents: [' });
  const { call, value } = await connect(place);
  expect(await call('list_agents')).toMatchObject({ isError: true, text: expect.stringContaining('agents.yaml') });
  place.write({ 'agents.yaml': { discover: false, agents } });
  expect((await value('list_agents')).total).toBe(3);
});

test('all that comes with a task reaches its agent, and the run is the one that a terminal sees', async () => {
  const place = workshop({ 'team.yaml': { discover: false, agents: [agent('solo', 'Paints.', ['paint'])] } });
  const { call } = await connect(place, { args: ['--trust', '--agents', 'team.yaml', '--session', 's1'] });
  const given = { files: ['src/a.ts'], constraints: ['keep the API'], context: 'we spoke of lexers' };
  const { value, text } = await call('route_agent', { taskDescription: single, forceAgent: 'solo', ...given });
  expect(value).toEqual(await place.json('show', value.id));
  expect(value).toMatchObject({ status: 'completed', session: 's1' });
  expect(text).toContain('result of solo');
  for (const part of [single, ...Object.values(given).flat()]) expect(place.read('solo.packet')).toContain(part);
});

test('a plan waits for answer_run, and no word or input of route_agent approves it', async () => {
  const place = workshop();
  const { call, value } = await connect(place);
  const { value: run, text } = await call('route_agent', { taskDescription: chain });
  expect(text).toContain(`answer_run {"run":"${run.id}","answer":"approve","revision":${run.revision}}`);
  expect((await value('route_agent', { taskDescription: 'yes' })).id).not.toBe(run.id);
  expect((await call('route_agent', { taskDescription: chain, yes: true })).isError).toBe(true);
  const plan = agents.map(({ name }) => ({ agent: name, task: 'go' }));
  expect((await value('route_agent', { taskDescription: 'go', plan })).status).toBe('awaiting-approval');
  expect(place.calls()).toEqual([]);
  expect((await value('answer_run', { run: run.id, answer: 'approve' })).status).toBe('completed');
  expect(place.calls()).toEqual(['coder', 'reviewer', 'writer']);
});

test('a plan proposed in one face is approved in the other', async () => {
  const place = workshop();
  const { value } = await connect(place);
  const here = await value('route_agent', { taskDescription: chain });
  await place.trusted('approve', here.id);
  expect((await value('get_run', { run: here.id })).status).toBe('completed');
  const there = await place.json('run', chain);
  expect((await value('answer_run', { run: there.id, answer: 'approve' })).status).toBe('completed');
});

test('an approval holds only for the plan that the host was last shown', async () => {
  const place = workshop();
  const { call, value } = await connect(place);
  const { id: run } = await value('route_agent', { taskDescription: chain });
  await place.trusted('correct', 'writer', '--step', '1');
  expect((await call('answer_run', { run, answer: 'approve' })).text).toContain('stale');
  await value('get_run', { run });
  await value('answer_run', { run, answer: 'approve' });
  expect(place.calls()).toEqual(['writer', 'reviewer', 'writer']);
});

test('a failed step is part of the run, and can be retried or skipped', async () => {
  const place = workshop({ 'coder.fails': '', 'reviewer.fails': '' });
  const { call, value } = await connect(place);
  const { id: run } = await value('route_agent', { taskDescription: chain });
  const failed = await call('answer_run', { run, answer: 'approve' });
  expect(failed.value.status).toBe('awaiting-recovery');
  expect(failed.text).toMatch(/the disk is on fire.*"answer":"retry"/s);
  rmSync(place.path('coder.fails'));
  await value('answer_run', { run, answer: 'retry' });
  expect((await value('answer_run', { run, answer: 'skip' })).status).toBe('partial');
  expect(place.calls()).toEqual(['coder', 'coder', 'reviewer', 'writer']);
});

test('an agent can be chosen for what fits none, and a correction is remembered', async () => {
  const place = workshop();
  const { value } = await connect(place);
  const { id: run, status } = await value('route_agent', { taskDescription: unfit });
  expect(status).toBe('no-match');
  await value('answer_run', { run, answer: 'choose', agent: 'coder' });
  await value('route_agent', { taskDescription: single });
  await value('correct_route', { agent: 'writer' });
  expect(place.calls()).toEqual(['coder', 'reviewer', 'writer']);
  expect((await value('plan_task', { taskDescription: single })).steps[0].agent).toBe('writer');
});

test('misuse is a tool error that names the cause', async () => {
  const { call, value } = await connect(workshop());
  const { id: run } = await value('route_agent', { taskDescription: chain });
  for (const [tool, input, cause] of [
    ['route_agent', {}, 'taskDescription'],
    ['route_agent', { taskDescription: ' ' }, 'empty'],
    ['route_agent', { taskDescription: '"'.repeat(6 * 2 ** 20) }, '4 MiB'],
    ['route_agent', { taskDescription: single, forceAgent: 'revewer' }, '"reviewer"'],
    ['get_run', { run: 'nothing' }, 'nothing'],
    ['get_run', { run, step: 9 }, 'no step 9'],
    ['answer_run', { run, answer: 'retry' }, 'cannot take "retry"'],
    ['answer_run', { run, answer: 'maybe' }, 'approve'],
    ['answer_run', { run, answer: 'approve', agent: 'coder' }, 'correct_route'],
    ['correct_route', { run, agent: 'coder' }, 'steps 1 to 3. Say which one, with "step".'],
  ]) {
    expect(await call(tool, input)).toMatchObject({ isError: true, text: expect.stringContaining(cause) });
  }
});

test('a huge output comes as an excerpt, and whole by pages', async () => {
  const whole = `a${'😀'.repeat(400_000)}z`;
  const { call, value } = await connect(workshop({ 'reviewer.says': whole }));
  const first = await call('route_agent', { taskDescription: single });
  expect(JSON.stringify(first).length).toBeLessThan(60_000);
  expect(first.text).toContain('To read on: get_run');
  let [{ output, excerpt }] = first.value.steps;
  while (excerpt.nextOffset) {
    const page = { run: first.value.id, step: 1, offset: excerpt.nextOffset, limit: 300_001 };
    const [step] = (await value('get_run', page)).steps;
    output += step.output;
    excerpt = step.excerpt;
  }
  expect(output === whole).toBe(true);
});

test('a large registry comes in pages that hold each agent once', async () => {
  const many = Array.from({ length: 500 }, (_, at) => agent(`agent-${at}`, `Handles area ${at}.`, [`area${at}`]));
  const { value } = await connect(workshop({}, { agents: many }));
  const names = [];
  for (let offset = 0; offset !== undefined; ) {
    const page = await value('list_agents', { offset });
    expect(JSON.stringify(page).length).toBeLessThan(30_000);
    names.push(...page.agents.map(({ name }) => name));
    offset = page.nextOffset;
  }
  expect(names.sort()).toEqual(many.map(({ name }) => name).sort());
});
