import { execFile } from 'node:child_process';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { messageOf, RouteslipError } from '../../support/errors.ts';
import type { Env } from '../../support/paths.ts';
import { removeAll, replaceFolder } from './drafts.ts';
import { runtimeFolder, runtimeIn, runtimePackage } from './runtime.ts';

export const runtimeVersion = '1.31.1';

/** The npm that came with this Node, which starts without a shell on any system; or else the one on PATH. */
function npmCommand(): [string, ...string[]] {
  const script = ['../lib', '.']
    .map((folder) => join(dirname(process.execPath), folder, 'node_modules/npm/bin/npm-cli.js'))
    .find(existsSync);
  return script ? [process.execPath, script] : ['npm'];
}

async function npmInstall(folder: string, env: Env): Promise<void> {
  const manifest = { private: true, dependencies: { [runtimePackage]: runtimeVersion } };
  writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest));
  const [program, ...script] = npmCommand();
  // The package holds the CPU binaries. Its install script would only fetch those for GPUs.
  const flags = ['--prefix', folder, '--no-global', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  try {
    await promisify(execFile)(program, [...script, 'install', ...flags], { cwd: folder, env });
  } catch (cause) {
    const reason = (cause as { stderr?: string }).stderr?.trim().split('\n').slice(0, 4).join('\n') || messageOf(cause);
    const advice = `Try again, or install ${runtimePackage} beside routeslip yourself.`;
    throw new RouteslipError('store', `npm could not install ${runtimePackage}:\n${reason}\n${advice}`, { cause });
  }
}

/** The package carries binaries for every system, which is most of its size. */
function keepOwnBinaries(folder: string): void {
  const { platform, arch } = process;
  let level = join(runtimeIn(folder), 'bin', 'napi-v6');
  for (const own of [platform, arch]) {
    const names = readdirSync(level);
    if (!names.includes(own)) {
      throw new RouteslipError('store', `${runtimePackage} ${runtimeVersion} has no build for ${platform} on ${arch}.`);
    }
    for (const name of names) if (name !== own) removeAll(join(level, name));
    level = join(level, own);
  }
}

export function installRuntime(state: string, env: Env): Promise<void> {
  return replaceFolder(runtimeFolder(state), async (draft) => {
    await npmInstall(draft, env);
    keepOwnBinaries(draft);
  });
}
