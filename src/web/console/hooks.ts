import { useEffect, useRef, useState } from 'preact/hooks';
import type { AnswerName, AnswerOptions, Run } from '../../../machines/values.ts';
import { messageOf } from '../../support/errors.ts';
import { show } from './address.ts';
import { post } from './api.ts';
import { keep } from './runs.ts';

export function useNow(everyMilliseconds: number): number {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTick(Date.now()), everyMilliseconds);
    return () => clearInterval(timer);
  }, [everyMilliseconds]);
  return Date.now();
}

/** Loads again whenever `inputs` change. The last value stays up meanwhile, and a late reply is dropped. */
export function useLoaded<Value>(load: (signal: AbortSignal) => Promise<Value>, inputs: unknown[], delay = 0) {
  const [loaded, setLoaded] = useState<{ value?: Value; error?: string }>({});
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const timer = setTimeout(async () => {
      const next = await load(signal).then(
        (value) => ({ value }),
        (error) => ({ error: messageOf(error) }),
      );
      if (!signal.aborted) setLoaded(next);
    }, delay);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, inputs);
  return loaded;
}

/** Does one thing at a time, and keeps what went wrong. `perform` gives undefined when it failed or did not start. */
export function useAction() {
  const busy = useRef(false);
  const [error, setError] = useState<string>();
  async function perform<Result>(action: () => Promise<Result>): Promise<Result | undefined> {
    if (busy.current) return undefined;
    busy.current = true;
    setError(undefined);
    try {
      return await action();
    } catch (cause) {
      setError(messageOf(cause));
      return undefined;
    } finally {
      busy.current = false;
    }
  }
  return { error, perform };
}

export type Answer = (name: AnswerName | 'resume', options?: AnswerOptions) => Promise<Run | undefined>;

/** Each answer names the revision on the screen, unless it gives an older one that it was drafted from. */
export function useAnswer({ id, revision }: Run): { answer: Answer; error?: string } {
  const { error, perform } = useAction();
  const answer: Answer = (name, options) =>
    perform(async () => {
      const run = await post<Run>(`runs/${id}/${name}?outputs=false`, { revision, ...options });
      keep([run]);
      if (run.id !== id) show(run.id);
      return run;
    });
  return { answer, error };
}
