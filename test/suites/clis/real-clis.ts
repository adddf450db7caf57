import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { globSync } from 'tinyglobby';
import { cleanEnv, project, scratch, writeFiles } from '../../support/sandbox.ts';
import { startModel } from './mock-model.ts';

const installed = process.env.ROUTESLIP_TEST_CLIS;
if (!installed) throw new Error('Source test/suites/clis/install.sh first, as `npm run suite -- clis` does.');

/** The pinned copy of claude, codex, pi, gemini, opencode, copilot or mcp-server-everything. */
export const programOf = (name) => join(installed, 'node_modules/.bin', name);

/** Starts the reference MCP server on stdio. */
export const referenceServer = [process.execPath, programOf('mcp-server-everything'), 'stdio'];

// OpenCode and Pi download ripgrep if it is not on PATH. Codex ships with a copy.
const [ripgrep] = globSync('node_modules/@openai/codex-*/vendor/**/rg', { cwd: installed, absolute: true });

export const dummyKey = 'dummy-key-0123456789';

/** For each CLI, the variables and files under HOME that point it at the mock and switch off all other traffic. */
const setups = {
  claude: (url) => ({
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: dummyKey,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_TELEMETRY: '1',
      DISABLE_AUTOUPDATER: '1',
    },
  }),
  codex: (url, { codexConfig = '' }) => ({
    env: { MOCK_API_KEY: dummyKey },
    home: {
      '.codex/config.toml': `model = "m"
model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
features.plugins = false

[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
env_key = "MOCK_API_KEY"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 0
${codexConfig}`,
    },
  }),
  pi: (url) => ({
    env: { PI_OFFLINE: '1', PI_TELEMETRY: '0' },
    home: {
      '.pi/agent/settings.json': { defaultProvider: 'mock', defaultModel: 'm' },
      '.pi/agent/models.json': {
        providers: {
          mock: {
            baseUrl: `${url}/v1`,
            api: 'openai-completions',
            apiKey: dummyKey,
            models: [{ id: 'm', cost: { input: 1, output: 2, cacheRead: 0, cacheWrite: 0 } }],
          },
        },
      },
    },
  }),
  gemini: (url) => ({
    env: { GEMINI_API_KEY: dummyKey, GOOGLE_GEMINI_BASE_URL: url, GEMINI_MODEL: 'gemini-2.5-pro' },
    home: {
      '.gemini/settings.json': {
        security: { auth: { selectedType: 'gemini-api-key' } },
        privacy: { usageStatisticsEnabled: false },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      },
    },
  }),
  opencode: (url) => ({
    env: { OPENCODE_DISABLE_MODELS_FETCH: '1', OPENCODE_DISABLE_LSP_DOWNLOAD: '1', npm_config_offline: 'true' },
    home: {
      '.config/opencode/opencode.json': {
        autoupdate: false,
        model: 'mock/m',
        provider: {
          mock: {
            npm: '@ai-sdk/openai-compatible',
            options: { baseURL: `${url}/v1`, apiKey: dummyKey },
            // Over ACP it reports a cost only for a model whose limits it knows.
            models: { m: { cost: { input: 1, output: 2 }, limit: { context: 1_000_000, output: 8000 } } },
          },
        },
      },
    },
  }),
  copilot: (url) => ({
    env: {
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: dummyKey,
      COPILOT_MODEL: 'm',
      // It unpacks itself on first use. One copy serves every test.
      COPILOT_CACHE_HOME: join(installed, 'copilot-cache'),
    },
  }),
};

/**
 * A git project with `files`, an empty HOME with `home` written into it, a PATH with only the CLIs in `names`, and a
 * mock model that follows `script`. It has all of `project()`, plus `model`, and `run` to start a CLI directly. The
 * mock is also the proxy, so whatever else a CLI tries to reach is refused there and shows in `model.outside`.
 * `codexConfig` is added to the end of Codex's config.toml.
 */
export async function withClis(names, { script, files, home = {}, env: extra, ...rest } = {}) {
  const model = await startModel(script);
  const env = { ...cleanEnv(), HTTP_PROXY: model.url, HTTPS_PROXY: model.url, NO_PROXY: '127.0.0.1' };
  const programs = scratch();
  env.PATH = programs + delimiter + env.PATH;
  for (const name of names) {
    const setup = setups[name](model.url, rest);
    symlinkSync(programOf(name), join(programs, name));
    Object.assign(env, setup.env);
    writeFiles(env.HOME, setup.home ?? {});
  }
  symlinkSync(ripgrep, join(programs, 'rg'));
  writeFiles(env.HOME, home);
  const place = project(files, { ...env, ...extra });
  execFileSync('git', ['init', '-q'], { cwd: place.cwd, env: place.env });

  async function run([program, ...args], { input, env } = {}) {
    const child = spawn(program, args, { cwd: place.cwd, env: { ...place.env, ...env }, timeout: 200_000 });
    child.stdin.on('error', () => {}).end(input);
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    return { code, stdout, stderr };
  }

  return { ...place, model, run };
}
