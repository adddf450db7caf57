/** Finds the agent that a clause asks for. "Ask doc-writer to …" asks for one; "fix doc-writer's prompt" does not. */
import { findName } from '../../registry/names.ts';
import { withoutCourtesy } from './grammar.ts';
import { firstWordOf, opener, openingWords, verbs } from './words.ts';

export interface NameAt {
  agent: string;
  /** The text after the name. */
  rest: string;
  /** Written so that it can only be an agent: "@docs", "doc-writer", "the docs agent". */
  marked: boolean;
}

const longestName = 4;
const title = /^ (?:sub-?agent|agent|skill)\b/i;

/** The agent whose name opens a text, in any case or spacing. */
export function nameAt(text: string, names: readonly string[]): NameAt | undefined {
  const [opening = '', sign] = /^(?:the |my |our )?(?:agent |skill )?([@/$])?[`"']?/i.exec(text) ?? [];
  const words = /^[^\s,;!?`"'()]+(?: [^\s,;!?`"'()]+){0,3}/.exec(text.slice(opening.length, opening.length + 200));
  const parts = words?.[0].split(' ') ?? [];
  for (let count = Math.min(parts.length, longestName); count > 0; count--) {
    const typed = parts.slice(0, count).join(' ').replace(/[.:]$/, '');
    const agent = findName(names, typed);
    const after = text.slice(opening.length + typed.length);
    if (agent === undefined || /^['’]s\b/.test(after)) continue;
    const rest = after.replace(/^[`"']/, '');
    const marked = sign !== undefined || /[-_:]/.test(typed) || title.test(rest) || /agent|skill/i.test(opening);
    return { agent, rest: rest.replace(title, ''), marked };
  }
  return undefined;
}

const commanding = opener('ask, tell, use, invoke');
const letting = opener('have, let');
const employing = opener('get, using, run, call, with, via');
const passing = opener('send, route, give, hand, pass, assign, delegate, forward');

function addressed(text: string, names: readonly string[], opens: boolean): NameAt | undefined {
  // In "compare a-b and c-d" the second name is an object, though it has a clause to itself.
  if (!opens && !/^@|^[^\s:]+: /.test(text)) return undefined;
  if (!/^(?:[@/$]|[^\s:]+(?: [^\s:]+)?: |\S+[-_:]\S+(?:$| (?:should|can|please|to)\b))/.test(text)) return undefined;
  const name = nameAt(text, names);
  return name && (name.marked || name.rest.startsWith(':')) ? name : undefined;
}

/** A name that is also a plain word needs the whole frame: "ask reviewer to …", "have reviewer check …". */
function delegated(text: string, names: readonly string[]): NameAt | undefined {
  const framed = (rest: string | undefined, fits: (next: string) => boolean) => {
    const name = rest === undefined ? undefined : nameAt(rest, names);
    return name && (name.marked || fits(openingWords(name.rest, 1)[0] ?? '')) ? name : undefined;
  };
  const first = firstWordOf(text);
  const passed = passing(text, first)?.match(/^(?:(?:this|it|that)(?: one| task)? )?(?:over |off )?to (.*)/i)?.[1];
  return (
    framed(commanding(text, first), (next) => next === 'to') ??
    framed(letting(text, first), (next) => verbs.has(next)) ??
    framed(employing(text, first), () => false) ??
    framed(passed, (next) => next === '')
  );
}

/** "… using the doc-writer agent", at the very end. */
function used(text: string, names: readonly string[]): NameAt | undefined {
  if (!/[-_:@]|agent|skill/.test(text.slice(-120))) return undefined;
  const words = text.slice(-120).split(' ').slice(-6);
  const cue = words.findLastIndex((word) => ['using', 'with', 'via', 'through', 'use'].includes(word));
  const name = cue < 0 ? undefined : nameAt(words.slice(cue + 1).join(' '), names);
  return name?.marked && ['', ' please', ' instead'].includes(name.rest) ? name : undefined;
}

/** `opens` says that the clause starts a sentence or a step. `alone` is set when the clause says nothing but who. */
export function askedFor(
  clause: string,
  names: readonly string[],
  opens: boolean,
): { agent: string; alone: boolean } | undefined {
  const text = withoutCourtesy(clause);
  const opening = addressed(text, names, opens) ?? delegated(text, names);
  const name = opening ?? used(text, names);
  if (!name) return undefined;
  const alone =
    name === opening && /^(?: (?:for|on|with|handle|do|take|this|it|that|one|please|instead))*$/i.test(name.rest);
  return { agent: name.agent, alone };
}

/** The text without the agents that it only talks about: "write docs for the security-scanner agent". */
export function withoutMentions(text: string, names: readonly string[]): string {
  if (!text.includes('-')) return text;
  const mention =
    /(?<=\b(?:the|for|of|about|in|that) )[\w:]{1,40}-[\w:-]{1,80}(?=['’]s\b| (?:sub-?agent|agent|skill)\b)/gi;
  return text.replace(mention, (name) => (findName(names, name) === undefined ? name : ''));
}

/** The agent that a negation turns down by name: "don't use auto-coder", "not with the docs agent". */
export function refusedIn(negation: string, names: readonly string[]): string | undefined {
  const rest = /^(?:do not|don['’]?t|never|not)(?: (?:use|ask|with|via|by|to|send|give|route|it|this))* (.*)/i.exec(
    negation,
  )?.[1];
  const name = rest === undefined ? undefined : nameAt(rest, names);
  return name?.marked ? name.agent : undefined;
}
