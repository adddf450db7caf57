import { expect, test } from 'vitest';
import { chain } from '../../cli/workshop.ts';
import { bin } from '../../support/sandbox.ts';
import { hosted, proposeAndApprove } from './hosts.ts';

const prefix = 'mcp__routeslip__';
const servers = JSON.stringify({ mcpServers: { routeslip: { command: process.execPath, args: [bin, 'mcp'] } } });

async function converse(allowed) {
  const place = await hosted('claude', { script: proposeAndApprove(chain, prefix) });
  const flags = ['--output-format', 'json', '--mcp-config', servers, '--allowedTools', allowed];
  const { stdout } = await place.run(['claude', '-p', ...flags], { input: 'Hand this on.' });
  return { ...place, result: JSON.parse(stdout) };
}

test('Claude Code proposes a chain, approves it with answer_run, and reads the outputs', async () => {
  const { model, calls, statuses, result } = await converse('mcp__routeslip');
  expect(result.result).toBe('All done.');
  expect(new Set(model.requests[0].text.match(/mcp__routeslip__\w+/g)).size).toBe(6);
  expect(model.sent()).toMatch(/awaiting-approval.*result of writer/s);
  expect(calls()).toEqual(['coder', 'reviewer', 'writer']);
  expect(await statuses()).toEqual(['completed']);
});

test("without Claude Code's permission for answer_run, the plan stays waiting", async () => {
  const { calls, statuses, result } = await converse(`${prefix}route_agent`);
  expect(result.permission_denials).toMatchObject([{ tool_name: `${prefix}answer_run` }]);
  expect([calls(), await statuses()]).toEqual([[], ['awaiting-approval']]);
});
