/** Parts of a long text for an error message. Secrets are hidden before the cut, since half of one cannot be found. */
import type { Call } from './runner.ts';
import { secretsOf } from './secrets.ts';

/** How much of a text's end is enough to take an excerpt from. */
export const keptLength = 32_000;

export const tailOf = (text: string, call: Call, length = 2000): string =>
  text && secretsOf(call).hide(text.slice(-keptLength)).slice(-length).trim();

export const headOf = (text: string, call: Call): string =>
  secretsOf(call).hide(text.slice(0, keptLength)).slice(0, 500).trim();
