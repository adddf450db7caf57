/** Questions that one key answers. Check `canPrompt` first. */
import { createInterface, emitKeypressEvents, type Key } from 'node:readline';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { note, stderr } from './output.ts';
import { noteStyle } from './style.ts';

/** Whoever answers at the terminal. */
export interface Person {
  /**
   * Gives what was pressed or typed, or undefined when the person leaves the question. `words` are the answers that
   * their first character alone may give, where the face allows that.
   */
  ask(prompt: string, words?: readonly string[]): Promise<string | undefined>;
}

/** The rest of the word whose first letter just answered: the "s" of "yes" must not go on to skip a step. */
let restOfWord = '';
/** Whether more than that first letter has been typed, which leaves no doubt that the word is being spelled out. */
let spelling = false;
/** How long a key that could also be part of a typed word waits for the next letter. */
const DOUBT_MILLISECONDS = 400;

const ignore = (): void => {};

/** A terminal that has closed fails every call. Dying of that would leave the running step without an owner. */
export function tolerateHangUp(): void {
  process.stdin.off('error', ignore).on('error', ignore);
}

/** One key for each of `words`. Any other character starts a typed line, so no letter of a sentence is an answer. */
export async function readKey(
  prompt: string,
  words: readonly string[] = [],
  signal?: AbortSignal,
): Promise<string | undefined> {
  const { stdin } = process;
  emitKeypressEvents(stdin);
  tolerateHangUp();
  stdin.setRawMode(true).resume();
  try {
    await discardTypeAhead();
    if (signal?.aborted) return undefined;
    if (words.length > 0) return await readAnswer(prompt, words, signal);
    const line = await readLine(prompt, '', signal);
    return endsWord(line) ? await readLine(prompt, '', signal) : line;
  } finally {
    stdin.setRawMode(false).pause();
  }
}

/** Whether the first line after a one-key answer is only the rest of that answer's word. */
export function endsWord(line: string | undefined): boolean {
  const ends = restOfWord !== '' && line === restOfWord;
  restOfWord = '';
  return ends;
}

/** What was typed before a question was shown is no answer to it. */
async function discardTypeAhead(): Promise<void> {
  process.stdin.on('keypress', continuesWord);
  await nextTurn();
  await nextTurn();
  process.stdin.off('keypress', continuesWord);
}

function continuesWord(text = ''): boolean {
  const continues = text !== '' && restOfWord.startsWith(text.toLowerCase());
  restOfWord = continues ? restOfWord.slice(1) : '';
  spelling = continues;
  return continues;
}

function readAnswer(prompt: string, words: readonly string[], signal?: AbortSignal): Promise<string | undefined> {
  const { stdin } = process;
  stderr().write(prompt);
  return new Promise((resolve) => {
    let doubt: NodeJS.Timeout | undefined;
    // "n" refuses, but it also begins "no, this should go to X".
    let mayBeSentence = false;
    function finish(answer?: string | Promise<string | undefined>): void {
      clearTimeout(doubt);
      stdin.off('keypress', onKey).off('end', leave);
      signal?.removeEventListener('abort', leave);
      resolve(answer);
    }
    function leave(): void {
      note();
      finish();
    }
    function accept(word: string): void {
      [restOfWord, spelling] = [word.slice(1), false];
      note(word);
      finish(word);
    }
    function onKey(text = '', key: Key): void {
      const word = words.find((each) => each[0] === text.toLowerCase());
      const mayBeKey = word !== undefined && !spelling;
      if (!/\s/.test(text)) clearTimeout(doubt);
      if (key.name === 'escape' || (key.ctrl && ['c', 'd'].includes(key.name ?? ''))) leave();
      else if (mayBeSentence && text.toLowerCase() === 'o') finish(readLine(prompt, 'no', signal));
      else if (mayBeSentence) accept('no');
      else if (continuesWord(text)) doubt = mayBeKey ? setTimeout(accept, DOUBT_MILLISECONDS, word) : undefined;
      else if (word === 'no') [mayBeSentence, doubt] = [true, setTimeout(accept, DOUBT_MILLISECONDS, word)];
      else if (word !== undefined) accept(word);
      else if (/^[^\s\p{Cc}]/u.test(text)) finish(readLine(prompt, text, signal));
    }
    stdin.on('keypress', onKey).on('end', leave);
    signal?.addEventListener('abort', leave);
  });
}

function readLine(prompt: string, start: string, signal?: AbortSignal): Promise<string | undefined> {
  const reader = createInterface({ input: process.stdin, output: stderr(), prompt, signal }).on('error', ignore);
  reader.prompt();
  if (start) reader.write(start);
  return new Promise((resolve) => {
    let answer: string | undefined;
    reader.on('line', (line) => {
      answer = line.trim();
      reader.close();
    });
    reader.on('close', () => {
      if (answer === undefined) note();
      resolve(answer);
    });
  });
}

export async function confirm(question: string, person: Person = { ask: readKey }): Promise<boolean> {
  const answer = await person.ask(`${noteStyle.bold(question)} ${noteStyle.dim('[y/n]')} `, ['yes', 'no']);
  return /^y(es)?$/i.test(answer ?? '');
}
