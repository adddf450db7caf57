export type Style = Record<'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan', (text: string) => string>;

function hasColour(stream: 'stdout' | 'stderr'): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  if (FORCE_COLOR) return !['0', 'false'].includes(FORCE_COLOR);
  return Boolean(process[stream].isTTY) && TERM !== 'dumb';
}

function styleFor(stream: 'stdout' | 'stderr'): Style {
  const paint = (on: number, off: number) => (text: string) =>
    text && hasColour(stream) ? `\x1b[${on}m${text}\x1b[${off}m` : text;
  return {
    bold: paint(1, 22),
    dim: paint(2, 22),
    red: paint(31, 39),
    green: paint(32, 39),
    yellow: paint(33, 39),
    cyan: paint(36, 39),
  };
}

/** For text that goes to stdout. */
export const style = styleFor('stdout');

/** For text that goes to stderr. */
export const noteStyle = styleFor('stderr');
