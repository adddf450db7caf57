/** What must be known of each kind of runner without loading it. */
import type { Terms } from '../../machines/values.ts';
import { connectedServers } from '../registry/connected.ts';
import type { Options } from '../registry/runner-schema.ts';
import type { Agent, Host } from '../registry/schema.ts';
import { codingTerms, missingCli, noCodingCli } from './coding/hosts.ts';
import { missingProgram, type Site } from './process/find-program.ts';
import { needsTheWeb } from './question.ts';
import type { Call, Reply } from './runner.ts';
import { placeIn } from './runners/weather-place.ts';
import { missingVariables, variablesIn } from './variables.ts';

export type Grants = Pick<Terms, 'permissions' | 'allow' | 'notice'>;

export interface Kind<Settings> {
  /** The default timeout. */
  seconds: number;
  /** What a step may really do there. */
  grants(settings: Settings, agent: Agent): Grants;
  /** What is missing on this machine, if anything is. */
  lacks(settings: Settings, site: Site): string | undefined;
  /** Why it does not suit this step, if it does not. */
  unsuited?(settings: Settings, task: string): string | undefined;
  run(settings: Settings, call: Call): Promise<Reply>;
  /** Answers one prompt, with no tools. */
  ask?(settings: Settings, prompt: string, call: Call): Promise<Reply>;
}

export const unrestricted = (_: unknown, { allow }: Agent): Grants => ({ permissions: 'unrestricted', allow });
const withoutTools = (): Grants => ({ permissions: 'read', allow: [] });

/** A service that needs the variables that `keysOf` gives, and those that its settings name. */
const service = <Settings>(keysOf: (settings: Settings) => (string | undefined)[] = () => []) => ({
  seconds: 120,
  grants: withoutTools,
  lacks: (settings: Settings, { env }: Site) =>
    missingVariables([...keysOf(settings).filter((key) => key !== undefined), ...variablesIn(settings)], env),
});

const search = (key: string) => ({
  ...service(() => [key]),
  unsuited({ onlyCurrent }: { onlyCurrent?: boolean }, task: string) {
    if (task.length > 4000) return 'the step is too long to be a search question';
    return onlyCurrent && !needsTheWeb(task) ? 'the question needs nothing current from the web' : undefined;
  },
});

const coding = (host: Host): Kind<Options[Host]> => ({
  seconds: 1800,
  grants: (settings, agent) => codingTerms(host, agent, settings),
  lacks: (settings, site) => missingCli(host, settings, site),
  run: async (settings, call) => (await import('./coding/run.ts')).runCoding(host, settings, call),
  ask: async (settings, prompt, call) => (await import('./coding/run.ts')).askCoding(host, settings, prompt, call),
});

/** With a `url` of the user's own there is no default, so that a provider's key is never sent elsewhere unasked. */
export const keyVariableOf = ({ api, url, key }: Options['model']): string | undefined =>
  key ?? (url ? undefined : api === 'anthropic' ? 'ANTHROPIC_API_KEY' : 'OPENAI_API_KEY');

export const serversFor = ({ servers }: Options['connected'], site: Site): string[] =>
  connectedServers(site).filter((name) => servers.some((part) => name.toLowerCase().includes(part.toLowerCase())));

export const kinds: { [Name in keyof Options]: Kind<Options[Name]> } = {
  command: {
    seconds: 1800,
    grants: unrestricted,
    lacks: ([program = ''], site) => missingProgram(program, site),
    run: async (command, call) => (await import('./runners/command.ts')).runCommand(command, call),
    ask: async (command, prompt, call) => (await import('./runners/command.ts')).askCommand(command, prompt, call),
  },
  claude: coding('claude'),
  codex: coding('codex'),
  pi: coding('pi'),
  gemini: coding('gemini'),
  opencode: coding('opencode'),
  copilot: coding('copilot'),
  // It stands only for the lack of a CLI: where there is one, the ladder puts that in its place.
  cli: {
    ...coding('claude'),
    grants: (_, { permissions, allow }) => ({ permissions, allow }),
    lacks: () => noCodingCli,
  },
  acp: {
    seconds: 1800,
    grants: (_, agent) => codingTerms('acp', agent),
    lacks: ({ command: [program = ''] }, site) => missingProgram(program, site),
    run: async (settings, call) => (await import('./coding/acp/run.ts')).runAcp(settings, call),
    ask: async (settings, prompt, call) => (await import('./coding/acp/run.ts')).askAcp(settings, prompt, call),
  },
  mcp: {
    seconds: 300,
    grants: unrestricted,
    lacks: ({ command, ...settings }, site) =>
      missingVariables(variablesIn(settings), site.env) ?? (command && missingProgram(command[0] ?? '', site)),
    run: async (settings, call) => (await import('./runners/mcp.ts')).runMcp(settings, call),
  },
  connected: {
    seconds: 300,
    grants: ({ servers }) => ({ permissions: 'read', allow: [`reading tools of ${servers.join(' or ')}`] }),
    lacks: (settings, site) =>
      serversFor(settings, site).length > 0
        ? missingCli('claude', {}, site)
        : `no MCP server named like ${settings.servers.join(' or ')} is connected to Claude Code`,
    run: async (settings, call) => (await import('./runners/connected.ts')).runConnected(settings, call),
  },
  http: {
    ...service(),
    seconds: 300,
    grants: unrestricted,
    run: async (settings, call) => (await import('./runners/http.ts')).runHttp(settings, call),
  },
  model: {
    ...service((settings: Options['model']) => [keyVariableOf(settings)]),
    seconds: 600,
    run: async (settings, call) => (await import('./runners/model.ts')).runModel(settings, call),
    ask: async (settings, prompt, call) => (await import('./runners/model.ts')).askModel(settings, prompt, call),
  },
  weather: {
    ...service(),
    seconds: 30,
    unsuited: (_, task) => (placeIn(task) ? undefined : 'the step does not ask for the forecast of one named place'),
    run: async (settings, call) => (await import('./runners/weather.ts')).runWeather(settings, call),
  },
  parallel: {
    ...search('PARALLEL_API_KEY'),
    run: async (settings, call) => (await import('./runners/search.ts')).runParallel(settings, call),
  },
  perplexity: {
    ...search('PERPLEXITY_API_KEY'),
    run: async (settings, call) => (await import('./runners/search.ts')).runPerplexity(settings, call),
  },
  slack: {
    ...service(({ url }: Options['slack']) => (url ? [] : ['SLACK_WEBHOOK_URL'])),
    run: async (settings, call) => (await import('./runners/messaging.ts')).runSlack(settings, call),
  },
  telegram: {
    ...service(({ chat }: Options['telegram']) => ['TELEGRAM_BOT_TOKEN', chat ? undefined : 'TELEGRAM_CHAT_ID']),
    run: async (settings, call) => (await import('./runners/messaging.ts')).runTelegram(settings, call),
  },
};
