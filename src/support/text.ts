// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it removes
const controlSequence = /\x1b\[[0-?]{0,64}[ -/]{0,4}[@-~]/g;
const control = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Text from an agent, a definition or a request, unable to move the cursor, recolour or reorder what is shown. */
export const safe = (text: string): string => text.replace(controlSequence, '').replace(control, '');

/** Safe text on one line, cut to `width` characters. */
export function oneLine(text: string, width = 200): string {
  const start = text.trimStart();
  const head = start.slice(0, width * 4);
  const letters = [...safe(head.replace(/\s+/g, ' ')).trim()];
  const whole = letters.length <= width && head.length === start.length;
  return whole ? letters.join('') : `${letters.slice(0, width - 1).join('')}…`;
}

/** Safe text with each line indented. */
export const indented = (text: string, margin: string): string =>
  margin + safe(text).trimEnd().replaceAll('\n', `\n${margin}`);

/** Rows with their columns lined up. Cells may be coloured; the last column is not padded. */
export function columns(rows: string[][]): string[] {
  const widths: number[] = [];
  for (const row of rows)
    for (const [at, cell] of row.entries()) widths[at] = Math.max(widths[at] ?? 0, safe(cell).length);
  const pad = (cell: string, at: number) => cell + ' '.repeat((widths[at] ?? 0) - safe(cell).length);
  return rows.map((row) => row.map(pad).join('  ').trimEnd());
}

export const plural = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? '' : 's'}`;

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

/** Cents, or finer where cents would hide the amount. */
export const dollars = (amount: number): string =>
  `$${amount > 0 && amount < 0.01 ? amount.toFixed(4) : amount.toFixed(2)}`;

export function duration(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 1000);
  if (seconds < 10) return `${(milliseconds / 1000).toFixed(1)}s`;
  if (seconds < 60) return `${seconds}s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes}m ${seconds % 60}s` : `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}

/** One word of a command that the user may paste into a shell. */
export const shellWord = (word: string): string =>
  /^[\w./:@=+-]+$/.test(word) ? word : `'${safe(word).replaceAll("'", "'\\''")}'`;
