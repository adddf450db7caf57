/** A suggestion as the host's model reads it. Descriptions stay out: the host already shows those that it trusts. */
import type { Agent, Host } from '../../registry/schema.ts';
import type { Entry, Suggestion } from './suggest.ts';

/** Past 10,000 characters, Claude Code puts the hint in a file. These keep the longest under that. */
const LONGEST_TEXT = 160;
const LONGEST_LIST = 9000;

const KINDS: Record<Agent['kind'], string> = {
  skill: 'skill',
  command: 'command',
  agent: 'subagent',
  workflow: 'workflow',
  mcp: 'MCP server',
};

/** One quoted line that can neither close a host's tag nor pass for a line of the hint. */
function quoted(text: string): string {
  const line = text.slice(0, LONGEST_TEXT).replace(/[\s\x7f-\x9f\u202a-\u202e\u2066-\u2069]+/g, ' ');
  const cut = text.length > LONGEST_TEXT ? '…' : '';
  return JSON.stringify(line + cut).replace(/[<>]/g, (bracket) => (bracket === '<' ? '\\u003c' : '\\u003e'));
}

function lineOf({ agent, confidence }: Entry, host: Host): string {
  const typed = agent.hosts?.[host] ?? agent.name;
  const name = /^[/$@]?[\w.:-]{1,160}$/.test(typed) ? typed : quoted(typed);
  return `${name} (${Math.round(confidence * 100)}%), ${KINDS[agent.kind]}`;
}

export function hintOf(suggestion: Suggestion, host: Host): string {
  if ('entries' in suggestion) {
    const lines = suggestion.entries.map((entry) => `- ${lineOf(entry, host)}`);
    const advice =
      lines.length > 1 ? 'Use the one that fits the request, if any does.' : 'Use it if it fits the request.';
    return ['routeslip routing hint:', ...lines, advice].join('\n');
  }
  let list = '';
  for (const [at, { task, entry }] of suggestion.steps.entries()) {
    const line = `${at + 1}. ${entry ? lineOf(entry, host) : 'nothing installed'}, for ${quoted(task)}\n`;
    if (list.length + line.length > LONGEST_LIST) {
      list += `(and ${suggestion.steps.length - at} more)\n`;
      break;
    }
    list += line;
  }
  return `routeslip routing hint, as steps in order:\n${list}Use each where it fits its step.`;
}
