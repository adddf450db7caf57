/** Large text a piece at a time, so that sending an output of many megabytes makes no whole copy of it. */

const pieceLength = 32 * 1024;

/** A cut at `end`, moved on if it would fall between the halves of one character. */
export const endAt = (text: string, end: number): number => ((text.codePointAt(end - 1) ?? 0) > 0xffff ? end + 1 : end);

export function* piecesOf(text: string): Generator<string> {
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = endAt(text, start + pieceLength);
    yield text.slice(start, end);
  }
}

/** What `JSON.stringify` gives. A value that holds no long text comes as one piece. */
export function* jsonPiecesOf(value: unknown, indent?: number): Generator<string> {
  const gap = `gap-${Math.random()}-${Math.random()}`;
  const long: string[] = [];
  const setAside = (_key: string, part: unknown) =>
    typeof part === 'string' && part.length > pieceLength && long.push(part) ? gap : part;
  for (const [at, frame] of JSON.stringify(value, setAside, indent).split(gap).entries()) {
    yield frame;
    for (const piece of piecesOf(long[at] ?? '')) yield JSON.stringify(piece).slice(1, -1);
  }
}
