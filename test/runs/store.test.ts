import { copyFileSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { expect, test } from 'vitest';
import { scratch } from '../support/sandbox.ts';
import { coordinatorWith, planOf, workshop } from './support.ts';

const agents = [{ name: 'a', description: 'Does a', run: () => 'a long output '.repeat(100) }];

function changed(store, sql) {
  const database = new DatabaseSync(store);
  database.exec(sql);
  database.close();
}

async function storeWithARun() {
  const [first, store] = [join(scratch(), 'runs.db'), join(scratch(), 'copy.db')];
  const coordinator = await coordinatorWith({ agents, store: first });
  const { id } = await coordinator.submit('go', { plan: planOf('a', 'a'), yes: true });
  await coordinator.close();
  // After a close, the one file holds everything.
  copyFileSync(first, store);
  return { store, id };
}

test.each([
  ['of a newer format', (store) => changed(store, 'PRAGMA user_version = 99'), 'newer routeslip'],
  ['of another program', (store) => changed(store, 'PRAGMA application_id = 5'), "another program's"],
  ['that is damaged', (store) => writeFileSync(store, 'not a database at all'.repeat(300)), 'damaged'],
])('a store %s is refused and left untouched', async (_, spoil, message) => {
  const { store } = await storeWithARun();
  spoil(store);
  const before = readFileSync(store);
  await expect(coordinatorWith({ agents, store })).rejects.toThrow(message);
  expect(readFileSync(store).equals(before)).toBe(true);
});

test.each([
  'DELETE FROM entries WHERE seq = 2',
  "UPDATE entries SET facts = replace(facts, 'the a part', 'the b part')",
  "UPDATE pieces SET bytes = CAST('no' AS BLOB)",
  'UPDATE pieces SET length = 7',
  'DELETE FROM pieces WHERE n = 1',
])('damage is reported, not guessed at: %s', async (damage) => {
  const { store, id } = await storeWithARun();
  changed(store, damage);
  await expect((await coordinatorWith({ agents, store })).resume(id)).rejects.toThrow('damaged');
});

test('pruning removes old runs that have ended, and no others', async () => {
  const { store, id } = await storeWithARun();
  const coordinator = await coordinatorWith({ agents, store });
  const waiting = await coordinator.submit('go', { plan: planOf('a', 'a') });
  expect([await coordinator.prune(1), await coordinator.prune(0)]).toEqual([0, 1]);
  await expect(coordinator.get(id)).rejects.toMatchObject({ code: 'unknown' });
  expect((await coordinator.approve(waiting.id)).status).toBe('completed');
});

test('all state is private, and the log holds no request or output', async () => {
  const { cwd, env } = workshop();
  const coordinator = await coordinatorWith({ cwd, env, store: undefined, log: true });
  const { id } = await coordinator.submit('use the password hunter2', { plan: planOf('one', 'two'), yes: true });
  const paths = ['.', ...readdirSync(env.ROUTESLIP_HOME, { recursive: true })];
  expect(paths.filter((path) => statSync(join(env.ROUTESLIP_HOME, path)).mode & 0o077)).toEqual([]);
  const log = readFileSync(join(env.ROUTESLIP_HOME, 'routeslip.log'), 'utf8');
  expect(JSON.parse(log.split('\n')[0])).toMatchObject({ run: id, msg: 'proposed', agents: ['one', 'two'] });
  expect(log).not.toMatch(/hunter2|result of/);
});

test("a project's session ends after eight idle hours", async () => {
  const { cwd, env } = workshop();
  const coordinator = await coordinatorWith({ cwd, env, store: undefined });
  await coordinator.correct('two', { request: 'polish the brass' });
  const folder = join(env.ROUTESLIP_HOME, 'sessions');
  const idleFor = (hours) => {
    const then = new Date(Date.now() - hours * 3_600_000);
    for (const file of readdirSync(folder)) utimesSync(join(folder, file), then, then);
    return coordinator.corrections().length;
  };
  expect([idleFor(7.9), idleFor(8.1)]).toEqual([1, 0]);
  await coordinator.submit('go', { agent: 'one' });
  expect(coordinator.corrections()).toEqual([]);
});
