/** A step's output and packet. The page lays out only a part of a long one; the whole is a download. */
import { useLayoutEffect, useRef } from 'preact/hooks';
import { safe } from '../../support/text.ts';
import { call } from './api.ts';
import { useCell } from './cell.ts';
import { useAction, useLoaded } from './hooks.ts';
import { Alert } from './parts.tsx';
import { liveOutputs, stepKey } from './runs.ts';

const charactersShown = 50_000;

interface Props {
  run: string;
  number: number;
}

/** Focusable, so that the keyboard can scroll it. With `follow` it stays at the end, unless the reader has left it. */
export function TextBlock({ text, label, follow }: { text: string; label: string; follow?: boolean }) {
  const block = useRef<HTMLElement>(null);
  const atEnd = useRef(true);
  useLayoutEffect(() => {
    if (follow && atEnd.current) block.current?.scrollTo(0, block.current.scrollHeight);
  }, [text]);
  return (
    <section
      ref={block}
      class="text"
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
      tabIndex={0}
      onScroll={({ currentTarget: { scrollTop, clientHeight, scrollHeight } }) => {
        atEnd.current = scrollTop + clientHeight > scrollHeight - 8;
      }}
    >
      <pre>{safe(text)}</pre>
    </section>
  );
}

export function LiveOutput({ run, number }: Props) {
  const piece = useCell(liveOutputs).get(stepKey(run, number));
  if (!piece) return <p class="hint">No output has come in yet.</p>;
  return (
    <TextBlock follow label={`Output of step ${number}`} text={piece.offset > 0 ? `…${piece.text}` : piece.text} />
  );
}

/** `version` changes when the text may have. */
export function StoredText({ run, number, kind, version }: Props & { kind: 'output' | 'packet'; version: string }) {
  const path = `runs/${run}/steps/${number}/${kind}`;
  const action = useAction();
  const { value, error } = useLoaded(
    async (signal) => {
      const response = await call(`${path}?limit=${charactersShown}`, { signal });
      return { text: await response.text(), length: Number(response.headers.get('Full-Length')) };
    },
    [path, version],
  );

  async function download() {
    const href = URL.createObjectURL(await (await call(path)).blob());
    Object.assign(document.createElement('a'), { href, download: `${run}-${number}-${kind}.txt` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  if (!value) return error ? <Alert>{error}</Alert> : <p class="hint">Loading…</p>;
  if (value.length === 0) return <p class="hint">No output.</p>;
  return (
    <>
      <TextBlock label={`${kind === 'output' ? 'Output' : 'Packet'} of step ${number}`} text={value.text} />
      {value.length > charactersShown && (
        <p class="hint">
          The first {charactersShown.toLocaleString()} of {value.length.toLocaleString()} characters.{' '}
          <button type="button" class="plain" onClick={() => action.perform(download)}>
            Download all
          </button>
        </p>
      )}
      <Alert>{action.error}</Alert>
    </>
  );
}
