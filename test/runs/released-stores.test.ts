// Stores that released versions wrote. They are never regenerated: every later version must open them whole.
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratch } from '../support/sandbox.ts';
import { coordinatorWith } from './support.ts';

describe.each(['format-1'])('a store of %s', (name) => {
  const fixture = (ending) => new URL(`fixtures/${name}.${ending}`, import.meta.url);
  const expected = JSON.parse(readFileSync(fixture('json'), 'utf8'));
  const idOf = (request) => expected.find((run) => run.request === request).id;

  async function open() {
    const store = join(scratch(), 'runs.db');
    copyFileSync(fixture('db'), store);
    const packets = [];
    const run = ({ packet }) => `call ${packets.push(packet)}`;
    const agents = ['writer', 'checker', 'crasher'].map((agent) => ({ name: agent, description: agent, run }));
    return { packets, coordinator: await coordinatorWith({ agents, store }) };
  }

  test('holds every run, output and correction that it did', async () => {
    const { coordinator } = await open();
    expect(await Promise.all((await coordinator.runs()).map(({ id }) => coordinator.get(id)))).toMatchObject(expected);
    expect(coordinator.corrections('fixture').map(({ request }) => request)).toEqual(['part 1', 'polish the brass']);
    expect((await coordinator.submit('completed', { agent: 'writer', key: 'once' })).id).toBe(idOf('completed'));
  });

  test('lets its unfinished runs go on, and repeats nothing', async () => {
    const { coordinator, packets } = await open();
    expect((await coordinator.resume(idOf('crashed'))).steps[1].error.kind).toBe('interrupted');
    expect((await coordinator.retry(idOf('awaiting recovery'))).status).toBe('completed');
    expect((await coordinator.approve(idOf('awaiting approval'), { revision: 3 })).status).toBe('completed');
    expect(packets).toHaveLength(4);
    expect(packets[0]).toMatch(/not ready.*wrote: part 1/s);
    expect(packets[2]).toMatch(/notes\.md.*as we said.*be brief/s);
  });
});
