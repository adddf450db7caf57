import { expect, test } from 'vitest';
import { createCoordinator, createRouter } from '../../src/index.ts';
import { cleanEnv } from '../support/sandbox.ts';
import { coordinatorWith, planOf } from './support.ts';

function team(extra = {}) {
  const packets = [];
  const agent = (name, description, triggers) => ({
    name,
    description,
    triggers,
    run: ({ packet }) => {
      packets.push(packet);
      return `${name} did it`;
    },
    ...extra[name],
  });
  const agents = [
    agent('coder', 'Writes code', ['write', 'implement']),
    agent('doc-writer', 'Writes docs', ['document']),
  ];
  return { agents, packets };
}

test('a clear task is dispatched at once, with its reason', async () => {
  const run = await (await coordinatorWith(team())).submit('document the parser');
  expect(run).toMatchObject({ status: 'completed', steps: [{ agent: 'doc-writer', output: 'doc-writer did it' }] });
  expect(run.steps[0].reason).toContain('document');
});

test('a compound sentence becomes a plan that keeps what the user said', async () => {
  const { agents, packets } = team();
  const coordinator = await coordinatorWith({ agents });
  const request = "write the parser for https://example.com/spec and document it, and don't touch the lexer";
  const run = await coordinator.submit(request);
  expect([run.status, run.steps.map(({ agent }) => agent)]).toEqual(['awaiting-approval', ['coder', 'doc-writer']]);
  await coordinator.approve(run.id);
  expect(packets[1]).toContain(`**Original request:** ${request}`);
  expect(packets[1]).toMatch(/\*\*Context:\*\*.*https:\/\/example\.com\/spec.*\*\*Constraints:\*\*.*touch the lexer/s);
});

test('an agent with confirm waits, also after it is chosen', async () => {
  const coordinator = await coordinatorWith(team({ coder: { confirm: true } }));
  expect((await coordinator.submit('implement the parser')).status).toBe('awaiting-approval');
  const lost = await coordinator.submit('zzyzx qwfp');
  expect(lost.status).toBe('no-match');
  expect((await coordinator.choose(lost.id, 'Coder')).status).toBe('awaiting-approval');
});

test('a correction holds for its session alone, until it is undone', async () => {
  const coordinator = await coordinatorWith(team());
  const agentFor = async (session) => (await coordinator.route('write the changelog', { session })).steps[0].agent;
  await coordinator.submit('write the changelog', { session: 'a' });
  const { run, correction } = await coordinator.correct('doc-writer', { session: 'a' });
  expect(run.steps).toMatchObject([{ agent: 'doc-writer', status: 'done' }]);
  expect(correction).toEqual({ id: 1, request: 'write the changelog', agent: 'doc-writer', from: 'coder' });
  expect([await agentFor('a'), await agentFor('b')]).toEqual(['doc-writer', 'coder']);
  coordinator.forget({ session: 'a' });
  expect(await agentFor('a')).toBe('coder');
});

test('a follow-up goes to the previous agent with its output and constraints', async () => {
  const { agents, packets } = team();
  const coordinator = await coordinatorWith({ agents });
  await coordinator.submit('document the parser', { constraints: ['in French'] });
  expect((await coordinator.submit('shorter, please', { followUp: true })).steps[0].agent).toBe('doc-writer');
  for (const part of ['doc-writer did it', 'in French', 'document the parser']) expect(packets[1]).toContain(part);
});

test('text of any kind comes back from the store as it went in', async () => {
  const text = '\uFEFFnul \0 quote " line\r\n 🧭';
  const coordinator = await coordinatorWith({ agents: [{ name: 'echo', description: 'Echoes', run: () => text }] });
  const { id } = await coordinator.submit(text, { agent: 'echo', session: text });
  expect(await coordinator.lastRun(text)).toMatchObject({ id, request: text, steps: [{ output: text }] });
});

test('misuse is refused by name', async () => {
  const coordinator = await coordinatorWith(team());
  await expect(coordinator.submit('  ')).rejects.toThrow('empty');
  await expect(coordinator.submit('x', { budget: 'lots' })).rejects.toThrow('budget');
  await expect(coordinator.submit('x', { plan: planOf('codr') })).rejects.toThrow(/codr.*coder/s);
  await expect(coordinator.submit('x', { plan: planOf(...Array(201).fill('coder')) })).rejects.toThrow('200');
  await expect(createCoordinator({ agents: [{ name: 'x' }], store: ':memory:' })).rejects.toThrow('description');
  await expect(coordinator.approve({ id: 'x' })).rejects.toThrow("run's id");
  await expect(coordinator.correct(undefined)).rejects.toMatchObject({ code: 'usage' });
  await expect(coordinator.submit('x', { contraints: ['a'] })).rejects.toThrow(/no option "contraints".*constraints/);
  await expect(coordinator.approve('x', { revison: 1 })).rejects.toThrow('no option "revison"');
  await expect(coordinator.correct('coder', { id: 'x' })).rejects.toThrow('no option "id"');
  await expect(coordinator.route('x', { file: 'a.ts' })).rejects.toThrow('no option "file"');
  await expect(coordinator.submit('x', { files: 'a.ts', plan: [] })).rejects.toThrow(
    'plan: must not be empty; files: must be a list',
  );
  expect(await coordinator.runs()).toEqual([]);
  await coordinator.close();
  await expect(coordinator.submit('document the parser')).rejects.toThrow('The coordinator is closed.');
});

test('nothing is dispatched at the depth limit', async () => {
  const coordinator = await coordinatorWith({ ...team(), env: cleanEnv({ ROUTESLIP_DEPTH: '3' }) });
  await expect(coordinator.submit('document the parser')).rejects.toMatchObject({ code: 'limit' });
});

test('a router decides and runs nothing', async () => {
  const { agents, packets } = team();
  const decision = await (await createRouter({ agents })).route('implement documentation');
  expect([decision.outcome, decision.steps[0].agent, packets]).toEqual(['route', 'coder', []]);
});

test('a finished run that is corrected three times at once runs once more', async () => {
  const { agents, packets } = team();
  const coordinator = await coordinatorWith({ agents });
  const { id } = await coordinator.submit('implement the changelog');
  const results = await Promise.all([1, 2, 3].map(() => coordinator.correct('doc-writer', { run: id })));
  expect([new Set(results.map(({ run }) => run.id)).size, packets.length]).toEqual([1, 2]);
  await coordinator.correct('doc-writer');
  expect(packets).toHaveLength(2);
});

test('changing a run that was handed out changes nothing that runs', async () => {
  const { agents, packets } = team();
  const coordinator = await coordinatorWith({ agents });
  const run = await coordinator.submit('go', { plan: planOf('coder', 'doc-writer') });
  run.constraints.push('smuggled');
  run.files.push('smuggled');
  run.steps[0].task = 'smuggled';
  await coordinator.approve(run.id);
  expect([packets.length, packets.join().includes('smuggled')]).toEqual([2, false]);
});
