import { spawn } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export const repository = fileURLToPath(new URL('../..', import.meta.url));
export const bin = join(repository, 'dist/cli/routeslip.cjs');

const root = realpathSync(mkdtempSync(join(tmpdir(), 'routeslip-test-')));
export const removeScratch = () => rmSync(root, { recursive: true, force: true, maxRetries: 5 });
process.once('exit', removeScratch);

/** A new empty folder, removed when the test file ends. */
export const scratch = () => mkdtempSync(join(root, 'd'));

/** Writes `{ 'a/b.txt': text }` under a folder. Values that are not text are written as JSON. */
export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const raw = typeof content === 'string' || content instanceof Uint8Array;
    writeFileSync(join(folder, name), raw ? content : JSON.stringify(content));
  }
  return folder;
}

// PATH is a folder of links to plain tools, so a coding CLI that is installed beside them stays out of reach.
const tools = scratch();
symlinkSync(process.execPath, join(tools, 'node'));
for (const tool of ['git', 'sh', 'bash', 'env', 'ps', 'cat', 'sleep', 'python3', 'script', 'stty']) {
  const folders = ['/usr/bin', '/bin', ...(process.env.PATH ?? '').split(delimiter)];
  const found = folders.map((folder) => join(folder, tool)).find(existsSync);
  if (found) symlinkSync(found, join(tools, tool));
}

/** A cleared environment with an empty HOME and its own state folder. */
export function cleanEnv(extra = {}) {
  return { PATH: tools, HOME: scratch(), ROUTESLIP_HOME: join(scratch(), 'state'), ...extra };
}

/** A project folder with `files`, and the built command line to run in it. */
export function project(files = {}, extraEnv = {}) {
  const cwd = writeFiles(scratch(), files);
  const env = cleanEnv(extraEnv);

  function start(args, options = {}) {
    const child = spawn(process.execPath, [bin, ...args], { cwd: options.cwd ?? cwd, env: { ...env, ...options.env } });
    const seen = { stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr']) {
      child[stream].setEncoding('utf8').on('data', (text) => {
        seen[stream] += text;
      });
    }
    child.stdin.on('error', () => {}).end(options.input);
    const done = new Promise((resolve) => {
      child.on('close', (code, signal) => resolve({ code, signal, ...seen, json: () => JSON.parse(seen.stdout) }));
    });
    return { child, seen, done };
  }

  return { cwd, env, start, cli: (args, options) => start(args, options).done };
}

/** Polls until `probe` gives something truthy, and returns it. */
export async function until(probe, milliseconds = 30_000) {
  for (const deadline = Date.now() + milliseconds; Date.now() < deadline; await sleep(15)) {
    const found = await probe();
    if (found) return found;
  }
  throw new Error(`Still waiting after ${milliseconds} ms for: ${probe}`);
}
