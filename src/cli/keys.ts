import { emitKeypressEvents, type Key } from 'node:readline';
import { note, stderr } from './output.ts';
import { noteStyle } from './style.ts';

/** Waits for one of `keys`, with no Enter. Undefined when the user leaves with Ctrl-C, Ctrl-D or Escape. */
export function readKey(prompt: string, keys: readonly string[]): Promise<string | undefined> {
  const { stdin } = process;
  emitKeypressEvents(stdin);
  stdin.setRawMode(true).resume();
  stderr().write(prompt);
  return new Promise((resolve) => {
    const onKey = (text: string | undefined, key: Key) => {
      const leaves = key.name === 'escape' || (key.ctrl && ['c', 'd'].includes(key.name ?? ''));
      const pressed = text?.toLowerCase() ?? '';
      if (!leaves && !keys.includes(pressed)) return;
      stdin.off('keypress', onKey).setRawMode(false).pause();
      note(leaves ? '' : pressed);
      resolve(leaves ? undefined : pressed);
    };
    stdin.on('keypress', onKey);
  });
}

/** A question that one key answers. Check `canPrompt` first. */
export async function confirm(question: string): Promise<boolean> {
  return (await readKey(`${noteStyle.bold(question)} ${noteStyle.dim('[y/n]')} `, ['y', 'n'])) === 'y';
}
