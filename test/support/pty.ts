import { stripVTControlCharacters } from 'node:util';
import { spawn } from '@lydell/node-pty';
import { onTestFinished } from 'vitest';
import { bin, until } from './sandbox.ts';

export const CTRL_C = '\x03';
export const CTRL_D = '\x04';

/** The built command line, or another `script`, in a real pseudo-terminal in a sandbox `project`. */
export function inTerminal({ cwd, env }, args, { script = [bin], env: extraEnv = {} } = {}) {
  const child = spawn(process.execPath, [...script, ...args], {
    cwd,
    env: { ...env, ...extraEnv },
    cols: 120,
    rows: 40,
  });
  let raw = '';
  let read = 0;
  let ended = false;
  child.onData((text) => {
    raw += text;
  });
  const exited = new Promise((resolve) => {
    child.onExit(({ exitCode }) => {
      ended = true;
      resolve(exitCode);
    });
  });
  onTestFinished(() => {
    if (!ended) child.kill('SIGHUP');
    return exited;
  });
  const text = () => stripVTControlCharacters(raw).replaceAll('\r', '');

  /** Waits until `expected` is shown after whatever was last waited for. Gives all that was shown in between. */
  async function shows(expected) {
    await until(() => text().includes(expected, read), 20_000).catch(() => {
      throw new Error(`The terminal never showed ${JSON.stringify(expected)}. It showed:\n${text()}`);
    });
    const start = read;
    read = text().indexOf(expected, read) + expected.length;
    return text().slice(start, read);
  }

  return {
    exited,
    text,
    shows,
    raw: () => raw,
    press: (keys) => child.write(keys),
    /** As when its window is closed. */
    hangUp: () => child.destroy(),
    kill: (signal) => child.kill(signal),
    /** Waits for `prompt`, then presses `keys`. */
    async answer(prompt, keys) {
      const shown = await shows(prompt);
      child.write(keys);
      return shown;
    },
  };
}
