// Long outputs are stored in pieces, and a call reads only those that it needs.
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { correctRoute } from '../../src/hosts/tools/acting.ts';
import { getRun } from '../../src/hosts/tools/looking.ts';
import { scratch } from '../support/sandbox.ts';
import { coordinatorWith, planOf } from './support.ts';

const long = (name) => `\ufeff${name}${'😀\0é"\n'.repeat(20_000)}`;

/** A finished chain of a, b and c. `spoil` damages the pieces that match, so that reading one of them is an error. */
async function chain() {
  const store = join(scratch(), 'runs.db');
  const given = {};
  const agents = ['a', 'b', 'c', 'd'].map((name) => ({
    name,
    description: name,
    run({ outputs }) {
      given[name] = outputs.map(({ text }) => text);
      return long(name);
    },
  }));
  const coordinator = await coordinatorWith({ agents, store });
  const { id } = await coordinator.submit('go', { plan: planOf('a', 'b', 'c'), yes: true });
  function spoil(where) {
    const database = new DatabaseSync(store);
    database.exec(`UPDATE pieces SET sum = sum + 1 WHERE ${where}`);
    database.close();
  }
  const call = { coordinator, attachment: { show() {} }, watch: {} };
  return { coordinator, id, given, spoil, call };
}

/** Entry 1 holds the plan, and each later one the end of a step. */
const ofStep = (step) => `seq = ${step + 1}`;

test('any slice of a stored output is that slice of the text', async () => {
  const { coordinator, id } = await chain();
  const [, stored] = (await coordinator.skim(id)).outputs;
  const text = long('b');
  const nearACut = fc.tuple(fc.nat(4), fc.integer({ min: -3, max: 3 })).map(([n, off]) => Math.abs(n * 32_768 + off));
  const property = fc.property(nearACut, nearACut, (start, end) => stored.slice(start, end) === text.slice(start, end));
  fc.assert(property, { seed: 3 });
  expect([stored.length, Buffer.concat([...stored.bytes()]).toString() === text]).toEqual([text.length, true]);
});

test('a page of get_run reads only its own part of one output', async () => {
  const { coordinator, id, spoil, call } = await chain();
  spoil(`NOT (${ofStep(2)} AND start BETWEEN 30000 AND 40000)`);
  const { steps } = (await getRun.look({ run: 'last', step: 2, offset: 40_004, limit: 6 }, call)).value;
  expect(steps.map(({ output }) => output)).toEqual(['', long('b').slice(40_004, 40_010), '']);
  expect(steps.map(({ excerpt }) => excerpt.length)).toEqual(Array(3).fill(long('a').length));
  await expect(coordinator.get(id)).rejects.toThrow('damaged');
});

test('a correction, and a packet, read only the outputs before their step', async () => {
  const { coordinator, id, given, spoil, call } = await chain();
  spoil(ofStep(3));
  expect(await coordinator.packet(id, 3)).toContain('step 1 (a)');
  await coordinator.settled((await correctRoute.act({ agent: 'd', run: 'last', step: 3 }, call)).id);
  expect(given.d).toEqual([long('a'), long('b')]);
});

test('a follow-up reads only the last output, and listing reads none', async () => {
  const { coordinator, given, spoil } = await chain();
  spoil(`NOT ${ofStep(3)}`);
  await coordinator.submit('shorter', { followUp: true });
  expect(given.c).toEqual([long('c')]);
  spoil('1');
  expect(await coordinator.runs()).toHaveLength(2);
});

test('a correction keeps what it was given when the run that it corrects is pruned', async () => {
  const agents = [
    { name: 'a', description: 'a', run: () => long('a') },
    { name: 'echo', description: 'echo', confirm: true, run: ({ outputs }) => outputs[0].text },
  ];
  const coordinator = await coordinatorWith({ agents });
  const { id } = await coordinator.submit('go', { plan: planOf('a', 'a'), yes: true });
  const { run } = await coordinator.correct('echo', { run: id, step: 2 });
  const [stored] = (await coordinator.skim(id)).outputs;
  expect(await coordinator.prune(0)).toBe(1);
  expect(() => stored.slice(0)).toThrow('pruned');
  expect(await coordinator.packet(run.id, 1)).toContain(long('a'));
  expect((await coordinator.approve(run.id)).steps[0].output).toBe(long('a'));
});
