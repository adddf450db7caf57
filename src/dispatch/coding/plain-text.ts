/** Each of these breaks, with a backslash, one way in which a CLI acts on a prompt before any model reads it. */
export type Escape = (text: string) => string;

/** Claude Code inlines `@path` at the start of a word, from anywhere on disk and with no permission check. */
export const escapeMentions: Escape = (text) => text.replace(/(?<![\w\\])@(?=\S)/g, '\\@');

/** Gemini CLI also does so in the middle of a word. */
export const escapeEveryAt: Escape = (text) => text.replace(/(?<!\\)@/g, '\\@');

/** Codex loads the skill that `$name` names, even after a backslash. */
export const escapeSkills: Escape = (text) => text.replace(/\$(?=\d*[A-Za-z_:-])/g, '$\\');

/** In a skill or command, Claude Code runs !`this`, and a code block that opens with an exclamation mark. */
export const escapeInlineShell: Escape = (text) => text.replace(/!(?=`)|`(?=!)/g, '$&\\');

const explanation =
  '\nA backslash was added beside each sign above that your CLI would act on. Leave it out of what you write.\n';

/** The text, safe from each of `escapes`, with a word to the model if that changed it. */
export function plainText(text: string, ...escapes: Escape[]): string {
  const escaped = escapes.reduce((result, apply) => apply(result), text);
  return escaped.length === text.length ? text : escaped + explanation;
}
