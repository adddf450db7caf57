// An MCP server over a file of weekly events. It stands where your calendar provider's server would.
import { readFileSync } from 'node:fs';
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import * as z from 'zod';

const weekday = (daysAhead) =>
  new Date(Date.now() + daysAhead * 86_400_000).toLocaleDateString('en', { weekday: 'long' });

function agenda({ question }) {
  const asks = (word) => question.toLowerCase().includes(word.toLowerCase());
  const day = [0, 1, 2, 3, 4, 5, 6].map(weekday).find(asks) ?? weekday(asks('tomorrow') ? 1 : 0);
  const events = JSON.parse(readFileSync(process.argv[2], 'utf8')).filter((event) => event.day === day);
  const lines = events.map(({ time, title }) => `${time} ${title}`);
  return { content: [{ type: 'text', text: `${day}:\n${lines.join('\n') || 'Nothing planned.'}` }] };
}

serveStdio(() => {
  const server = new McpServer({ name: 'calendar', version: '1.0.0' });
  const inputSchema = z.object({ question: z.string() });
  server.registerTool('agenda', { description: "Lists one day's events", inputSchema }, agenda);
  return server;
});
