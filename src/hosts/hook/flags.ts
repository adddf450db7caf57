import { type HookHost, promptEvents } from './hosts.ts';

export interface Flags {
  host: HookHost;
  agents?: string;
  session?: string;
}

/** Throws on a flag that it does not know. Loading a parser would take a good part of the hook's time. */
export function flagsOf(args: readonly string[]): Flags {
  const values: Record<string, string> = {};
  const left = args.filter((arg) => arg !== '--json' && arg !== '--trust');
  for (let arg = left.shift(); arg !== undefined; arg = left.shift()) {
    const [, name, value = left.shift()] = /^--(host|agents|session)(?:=(.*))?$/s.exec(arg) ?? [];
    if (!name || !value) throw new Error(`It cannot use ${arg}. Add --help to see the usage.`);
    values[name] = value;
  }
  const { host = 'claude', agents, session } = values;
  if (!Object.hasOwn(promptEvents, host)) throw new Error(`--host is one of ${Object.keys(promptEvents).join(', ')}.`);
  return { host: host as HookHost, agents, session };
}
