/** Measures a call at each size, and prints how it grows. */
import { median, printTable, probed, type Sandbox } from '../support.ts';
import { type Face, type FaceName, faces, type Timed } from './faces.ts';

const mostRounds = 15;
/** A call is repeated until it has taken this long in all. */
const cellMilliseconds = 400;

export interface Row<Input> {
  label: string;
  through: FaceName[];
  /** Throws unless the call did its work. */
  call(face: Required<Face>, input: Input): Promise<Timed>;
}

export interface Table<Input extends { place: Sandbox }> {
  title: string;
  sizes: number[];
  sizeLabel?(size: number): string;
  inputOf(size: number): Input | Promise<Input>;
  rows: Row<Input>[];
}

interface Cell {
  milliseconds: number;
  megabytes: number;
}

type Call = (face: Required<Face>) => Promise<Timed>;

async function using<Result>(name: FaceName, place: Sandbox, work: (face: Required<Face>) => Promise<Result>) {
  const face: Face = await faces[name](place);
  try {
    return await work(face as Required<Face>);
  } finally {
    await face.close?.();
  }
}

async function medianTime(face: Required<Face>, call: Call): Promise<number> {
  const times: number[] = [];
  for (let spent = 0; times.length < mostRounds && spent < cellMilliseconds; spent += times.at(-1)!) {
    times.push((await call(face)).milliseconds);
  }
  return median(times);
}

/**
 * A command's peak is taken in a run of its own, which also warms its caches, so the probe is no part of any time. A
 * process that stays has its peak taken over all of its calls, and its first call is not timed.
 */
async function measure(name: FaceName, place: Sandbox, call: Call): Promise<Cell> {
  const watched = probed(place);
  const staying = await using(name, watched, async (face) => {
    await call(face);
    return 'close' in face ? medianTime(face, call) : undefined;
  });
  const milliseconds = staying ?? (await using(name, place, (face) => medianTime(face, call)));
  return { milliseconds, megabytes: watched.megabytes() };
}

/** The steepest rise from one size to the next, scaled to a tenfold input: 1 is flat and 10 is linear. */
function steepest(sizes: number[], values: number[]): string {
  const rises = values
    .slice(1)
    .map((value, at) => (value / values[at]!) ** (1 / Math.log10(sizes[at + 1]! / sizes[at]!)));
  return Math.max(...rises).toFixed(1);
}

const shown = ({ milliseconds, megabytes }: Cell) =>
  `${milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} / ${megabytes.toFixed(0)}`;

export async function printGrowth<Input extends { place: Sandbox }>(table: Table<Input>): Promise<void> {
  const { title, sizes, sizeLabel = (size) => size.toLocaleString('en'), inputOf, rows } = table;
  const lines = rows.flatMap((row) => row.through.map((name) => ({ ...row, name, cells: [] as Cell[] })));
  for (const size of sizes) {
    const input = await inputOf(size);
    for (const { name, call, cells } of lines)
      cells.push(await measure(name, input.place, (face) => call(face, input)));
  }
  const growth = (cells: Cell[], figure: keyof Cell) =>
    steepest(
      sizes,
      cells.map((cell) => cell[figure]),
    );
  printTable(
    [`${title}: ms / peak MB`, ...sizes.map(sizeLabel), 'Steepest tenfold'],
    lines.map(({ label, name, cells }) => [
      `${label}, ${name}`,
      ...cells.map(shown),
      `×${growth(cells, 'milliseconds')} / ×${growth(cells, 'megabytes')}`,
    ]),
  );
}
