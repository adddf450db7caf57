/** Keeps the environment's keys out of all that a step reports, and so out of the journal and the logs. */
import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import type { Env } from '../support/paths.ts';
import type { Call } from './runner.ts';
import { variablesIn } from './variables.ts';

/** Anything shorter is too likely to be an ordinary word. */
export const shortestSecret = 8;

const secretName = /(KEY|TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIALS?|WEBHOOK)(_|$)|(^|_)(PASS|PAT|AUTH|DSN)$/i;
const aboutSecret = /_(FILE|PATH|DIR|NAME|TYPE|ID)$|^GIT_CONFIG_KEY_/i;
const passwordInUrl = /^[a-z][\w+.-]{0,30}:\/\/[^\s/:@]*:([^\s/@]+)@/i;
const tokenLike = /^[\w+=.~-][\w+=.~/-]{15,}$/;

export class Secrets {
  /** Longest first, so that a secret that holds another is hidden whole. */
  readonly #marks: [secret: string, mark: string][];

  /** `declared` are variables that a runner uses. They count when they hold what looks like a token. */
  constructor(env: Env, declared: readonly string[] = []) {
    const marks = new Map<string, string>();
    for (const name of Object.keys(env)) {
      const value = env[name]?.trim() ?? '';
      const secret = secretIn(name, value, declared);
      if (!secret || secret.length < shortestSecret || isStockWord(secret, name, value)) continue;
      const forms = [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret)];
      if (URL.canParse(secret)) forms.push(new URL(secret).pathname);
      for (const form of forms) if (form === secret || form.length >= 16) marks.set(form, `[redacted ${name}]`);
    }
    this.#marks = [...marks].sort(([one], [other]) => other.length - one.length);
  }

  hide(text: string): string {
    return this.#marks.reduce((hidden, [secret, mark]) => hidden.replaceAll(secret, () => mark), text);
  }

  /** Hides them in every text and key within plain data. */
  hideIn<T>(data: T): T {
    if (this.#marks.length === 0) return data;
    return JSON.parse(JSON.stringify(data), (_, value) => {
      if (typeof value === 'string') return this.hide(value);
      if (!(value instanceof Object) || Array.isArray(value)) return value;
      return Object.fromEntries(Object.entries(value).map(([key, item]) => [this.hide(key), item]));
    });
  }

  /** Splits streamed text into what may be shown now, and an end that could be the start of a secret. */
  release(text: string): [shown: string, held: string] {
    const hidden = this.hide(text);
    let cut = hidden.length;
    for (const [secret] of this.#marks) {
      let at = hidden.indexOf(secret.charAt(0), hidden.length - secret.length + 1);
      while (at >= 0 && !secret.startsWith(hidden.slice(at))) at = hidden.indexOf(secret.charAt(0), at + 1);
      if (at >= 0) cut = Math.min(cut, at);
    }
    return [hidden.slice(0, cut), hidden.slice(cut)];
  }
}

function secretIn(name: string, value: string, declared: readonly string[]): string | undefined {
  if (secretName.test(name) && !aboutSecret.test(name) && !(isAbsolute(value) && existsSync(value))) return value;
  if (declared.includes(name) && tokenLike.test(value)) return value;
  return passwordInUrl.exec(value)?.[1] ?? (declared.includes(name) ? tokenInUrl(value) : undefined);
}

/** A password such as "postgres", which its own variable spells out. Hiding it would only garble what agents write. */
function isStockWord(secret: string, name: string, value: string): boolean {
  const inTheOpen = [...name.split('_'), ...(/^([a-z]+):\/\/([a-z]*):/.exec(value)?.slice(1) ?? []), 'password'];
  return inTheOpen.some((word) => word.toLowerCase() === secret.toLowerCase());
}

/** A webhook's address is its key, and servers echo the path in their errors. */
function tokenInUrl(value: string): string | undefined {
  const afterHost = URL.canParse(value) ? value.split(/[/?&=]/).slice(3) : [];
  return afterHost.find((part) => part.length >= 16 && /\d/.test(part));
}

let last: { run: string; env: Env; secrets: Secrets } | undefined;

/** The secrets that this call's agent could let out. */
export function secretsOf({ agent, handoff, env }: Pick<Call, 'agent' | 'handoff' | 'env'>): Secrets {
  if (agent.run.some((spec) => typeof spec !== 'function' || spec.needs)) {
    const named = agent.run.flatMap((spec) => {
      if (typeof spec === 'function') return spec.needs ?? [];
      return [...(spec.needs ?? []), ...variablesIn(spec), ...(spec.model?.key ? [spec.model.key] : [])];
    });
    return new Secrets(env, named);
  }
  // Reading the environment costs more than a small function step does, so a run of those reads it once.
  if (last?.run !== handoff.run || last.env !== env || handoff.lastError) {
    last = { run: handoff.run, env, secrets: new Secrets(env) };
  }
  return last.secrets;
}
