import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadRegistry } from '../../src/registry/load.ts';
import { grantTrust, isTrusted, requireTrust, revokeTrust } from '../../src/registry/trust.ts';
import { scratch, writeFiles } from '../support/sandbox.ts';
import { site } from './support.ts';

const agent = { name: 'a', description: 'A', confirm: true, run: { command: ['one'] } };
const withAgent = (fields) => ({ agents: [{ ...agent, ...fields }] });

async function trustedAfter(content) {
  const { cwd, place, load } = site({ 'agents.yaml': withAgent({}) });
  grantTrust(place(), (await load()).runnable);
  writeFiles(cwd, { 'agents.yaml': content });
  return isTrusted(place(), (await load()).runnable);
}

test.each([
  withAgent({ description: 'Other', examples: ['x'], triggers: ['y'] }),
  withAgent({ run: [agent.run] }),
  { routingMode: 'ask', agents: [{ name: 'plain', description: 'P' }, agent] },
])('trust outlasts %j', async (content) => {
  expect(await trustedAfter(content)).toBe(true);
});

test.each([
  withAgent({ run: { command: ['one', '--more'] } }),
  withAgent({ check: ['make'] }),
  withAgent({ permissions: 'edit' }),
  withAgent({ allow: ['rm'] }),
  withAgent({ idempotent: true }),
  withAgent({ confirm: false }),
  { ...withAgent({}), arbiter: { command: ['judge'] } },
  { run: { command: ['any'] }, agents: [agent, { name: 'b', description: 'B' }] },
])('trust ends with %j', async (content) => {
  expect(await trustedAfter(content)).toBe(false);
});

test('trust is for one project and one file, until it is revoked', async () => {
  const { place, load } = site({ 'agents.yaml': withAgent({}) });
  const { runnable } = await load();
  expect(() => requireTrust(place(), runnable)).toThrow(/not trusted yet.*`routeslip trust`.*--trust/);
  grantTrust(place(), runnable);

  const elsewhere = writeFiles(scratch(), { 'agents.yaml': withAgent({}) });
  const named = place({ agentsFile: join(elsewhere, 'agents.yaml') });
  expect((await loadRegistry(named)).runnable).toBe(runnable);
  expect([isTrusted(named, runnable), isTrusted(place({ cwd: elsewhere }), runnable)]).toEqual([false, false]);

  grantTrust(named, runnable);
  expect([isTrusted(named, runnable), isTrusted(place(), runnable)]).toEqual([true, true]);
  expect(() => requireTrust(named, 'another hash')).toThrow('has changed since you trusted it');
  revokeTrust(place());
  expect([isTrusted(named, runnable), isTrusted(place(), runnable)]).toEqual([false, false]);
});
