import { noteStyle } from './style.ts';

/** One entry of a question. The first character of its first word is its key. */
export interface Choice {
  words: string[];
  /** Absent when the question has already listed it by number. */
  label?: string;
}

export const keyWords = (choices: Choice[]): string[] => choices.flatMap(({ words }) => words.slice(0, 1));

export function menuPrompt(choices: Choice[]): string {
  const { bold, cyan } = noteStyle;
  const numbered = choices.filter(({ label }) => label === undefined).length;
  const entries = [
    ...(numbered > 0 ? [[numbered > 1 ? `1-${numbered}` : '1', 'pick']] : []),
    ...choices.flatMap(({ words, label }) => (label ? [[words[0]?.[0], label]] : [])),
  ];
  return `${entries.map(([key, label]) => `${bold(`[${key}]`)} ${label}`).join('  ')} ${cyan('›')} `;
}

const courtesy = /\b(?:please|thanks|thank you|just|then|now|let's|it|this|that|the|step|plan|number|option)\b/g;

const essence = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[.,!#]/g, ' ')
    .replace(courtesy, ' ')
    .replace(/\s+/g, ' ')
    .trim();

/** The choice that a whole reply gives: "skip it, please" is one, "skip the flaky test" is none. */
export function chosen<Entry extends Choice>(choices: Entry[], reply: string): Entry | undefined {
  if (reply.length > 200) return undefined;
  const said = essence(reply);
  return (
    choices.find(({ words }) => said === words[0]?.[0]) ??
    choices.find(({ words }) => said !== '' && words.some((word) => essence(word) === said))
  );
}
