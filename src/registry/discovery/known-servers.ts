import type { Capability } from '../capabilities.ts';

/** An MCP server says what it does only once started, which discovery never does. So the common ones are described here. */
export interface KnownServer {
  /** Text in its command or address that gives it away under another name. */
  mark: string;
  description: string;
  capabilities: Capability[];
  /** It changes nothing, so a step need not wait for approval. */
  readOnly?: true;
}

// biome-ignore format: it is a table
export const KNOWN_SERVERS = new Map<string, KnownServer>(Object.entries({
  context7: { mark: 'context7', readOnly: true, capabilities: ['documentation'], description: 'Looks up the current documentation and code examples of a library or framework.' },
  deepwiki: { mark: 'deepwiki.com', readOnly: true, capabilities: ['documentation'], description: 'Answers questions about a public repository from its generated wiki and documentation.' },
  sequentialthinking: { mark: 'server-sequential-thinking', readOnly: true, capabilities: ['brainstorming'], description: 'Thinks a hard problem through step by step, for planning and design.' },
  bravesearch: { mark: 'brave-search', readOnly: true, capabilities: [], description: 'Searches the web and the news with Brave.' },
  exa: { mark: 'exa-mcp', readOnly: true, capabilities: [], description: 'Searches the web for pages, papers and companies with Exa.' },
  tavily: { mark: 'tavily', readOnly: true, capabilities: [], description: 'Searches the web and extracts pages with Tavily.' },
  fetch: { mark: 'mcp-server-fetch', readOnly: true, capabilities: [], description: 'Fetches a URL and gives the web page as text.' },
  episodicmemory: { mark: 'episodic-memory', readOnly: true, capabilities: ['conversation-search'], description: 'Searches past conversations for earlier decisions and discussions.' },
  memory: { mark: 'server-memory', capabilities: ['conversation-search'], description: 'Remembers facts across conversations and recalls them from a knowledge graph.' },
  playwright: { mark: 'playwright', capabilities: ['testing', 'frontend-development'], description: 'Drives a browser: opens pages, clicks, fills in forms, takes screenshots and runs end-to-end tests.' },
  puppeteer: { mark: 'puppeteer', capabilities: ['testing', 'frontend-development'], description: 'Drives a headless Chrome browser: opens pages, clicks and takes screenshots.' },
  chromedevtools: { mark: 'chrome-devtools', capabilities: ['debugging', 'performance', 'frontend-development'], description: 'Inspects a live page in the Chrome browser: console errors, network requests and performance traces.' },
  serena: { mark: 'oraios/serena', capabilities: ['refactoring'], description: 'Finds symbols and their references in a codebase, and renames or refactors them.' },
  github: { mark: 'github-mcp-server', capabilities: ['git', 'code-review'], description: 'Reads and manages GitHub issues, pull requests, repositories and Actions runs.' },
  gitlab: { mark: 'server-gitlab', capabilities: ['git', 'code-review'], description: 'Reads and manages GitLab issues, merge requests, projects and pipelines.' },
  git: { mark: 'mcp-server-git', capabilities: ['git'], description: 'Works on a local git repository: status, log, diff, branches and commits.' },
  postgres: { mark: 'server-postgres', capabilities: ['database'], description: 'Runs SQL queries on a PostgreSQL database and inspects its tables and schema.' },
  sqlite: { mark: 'server-sqlite', capabilities: ['database'], description: 'Runs SQL queries on a SQLite database and inspects its tables and schema.' },
  mongodb: { mark: 'mongodb-mcp', capabilities: ['database'], description: 'Queries a MongoDB database and inspects its collections and indexes.' },
  supabase: { mark: 'mcp.supabase.com', capabilities: ['database', 'backend-development'], description: 'Manages a Supabase project: its database, migrations, edge functions and logs.' },
  sentry: { mark: 'sentry', capabilities: ['debugging'], description: 'Looks into the production errors, stack traces and releases that Sentry has recorded.' },
  semgrep: { mark: 'semgrep', capabilities: ['security'], description: 'Scans code for security vulnerabilities with Semgrep.' },
  figma: { mark: 'figma', capabilities: ['frontend-development'], description: 'Reads Figma designs: frames, components, variables and layout.' },
  vercel: { mark: 'mcp.vercel.com', capabilities: ['deployment'], description: 'Manages Vercel projects and deployments, and reads their build logs.' },
  kubernetes: { mark: 'kubernetes', capabilities: ['deployment'], description: 'Inspects and manages the pods, services and deployments of a Kubernetes cluster.' },
  unity: { mark: 'unity-mcp', capabilities: ['game-development'], description: 'Controls the Unity editor: scenes, game objects, assets and scripts.' },
  filesystem: { mark: 'server-filesystem', capabilities: [], description: 'Reads, searches, moves and writes files in the folders that it was given.' },
  slack: { mark: 'slack', capabilities: [], description: 'Reads and searches Slack channels, and posts messages to them.' },
  linear: { mark: 'linear.app', capabilities: [], description: 'Finds, creates and updates Linear issues, tickets and projects.' },
  atlassian: { mark: 'atlassian', capabilities: ['documentation'], description: 'Finds, creates and updates Jira tickets and Confluence pages.' },
  notion: { mark: 'notion', capabilities: ['documentation'], description: 'Searches, reads and writes Notion pages and notes.' },
} satisfies Record<string, KnownServer>));

/** The key of the known server that goes by `name`, or that `launch` (its command or address) starts. */
export function recognise(name: string, launch: string): string | undefined {
  const words = name.toLowerCase().split(/[^a-z0-9]+/);
  const key = words.filter((word) => word !== 'mcp' && word !== 'server').join('');
  if (KNOWN_SERVERS.has(key)) return key;
  const parts = ` ${launch.toLowerCase().replace(/[^a-z0-9]+/g, ' ')} `;
  return [...KNOWN_SERVERS].find(([, { mark }]) => parts.includes(` ${mark.replace(/[^a-z0-9]+/g, ' ')} `))?.[0];
}
