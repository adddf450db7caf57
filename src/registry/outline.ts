import { COLLECTION_STYLE, EVENT_ID, type Event, getScalarValue, parseEvents, SCALAR_STYLE } from 'js-yaml';

/** Where a value stands in the text of a YAML or JSON file. */
export interface Spot {
  kind: 'scalar' | 'list' | 'mapping' | 'alias';
  start: number;
  end: number;
  /** A collection in brackets or braces. */
  flow: boolean;
  /** A scalar as it was written, before it was taken for a number or the like. */
  text?: string;
  /** For a value in a mapping. */
  key?: Spot;
  children: Spot[];
}

export type Path = readonly PropertyKey[];

/** The layout of a document that is known to parse. Undefined when it is empty. */
export function outlineOf(source: string): Spot | undefined {
  const events = parseEvents(source, {});
  let next = 1;
  let reached = 0;

  function read(): Spot | undefined {
    const event = events[next++];
    const spot = event && spotOf(source, event, reached);
    if (!spot) return undefined;
    reached = spot.end;
    if (spot.kind === 'scalar' || spot.kind === 'alias') return spot;
    for (let first = read(); first; first = read()) {
      spot.children.push(spot.kind === 'list' ? first : Object.assign(read() ?? first, { key: first }));
    }
    if (spot.flow) reached = closingOf(source, reached, spot.kind === 'list' ? ']' : '}');
    spot.end = reached;
    return spot;
  }
  return read();
}

function spotOf(source: string, event: Event, reached: number): Spot | undefined {
  if (event.type === EVENT_ID.ALIAS) {
    return { kind: 'alias', start: event.anchorStart - 1, end: event.anchorEnd, flow: false, children: [] };
  }
  if (event.type === EVENT_ID.SEQUENCE || event.type === EVENT_ID.MAPPING) {
    const kind = event.type === EVENT_ID.SEQUENCE ? 'list' : 'mapping';
    return {
      kind,
      start: event.start,
      end: event.start + 1,
      flow: event.style === COLLECTION_STYLE.FLOW,
      children: [],
    };
  }
  if (event.type !== EVENT_ID.SCALAR) return undefined;
  if (event.valueStart < 0) return { kind: 'scalar', start: reached, end: reached, flow: false, children: [] };
  const quotes = event.style === SCALAR_STYLE.SINGLE_QUOTED || event.style === SCALAR_STYLE.DOUBLE_QUOTED ? 1 : 0;
  const start = event.valueStart - quotes;
  const end = start + source.slice(start, event.valueEnd + quotes).trimEnd().length;
  return { kind: 'scalar', start, end, flow: false, text: getScalarValue(source, event), children: [] };
}

/** The parser does not say where a flow collection closes, but only separators and comments can come before it. */
function closingOf(source: string, from: number, bracket: string): number {
  const filler = /(?:[\s,:]+|#.*)*/y;
  filler.lastIndex = from;
  filler.test(source);
  return source[filler.lastIndex] === bracket ? filler.lastIndex + 1 : from;
}

export const childOf = (spot: Spot | undefined, key: PropertyKey): Spot | undefined =>
  spot?.kind === 'list' ? spot.children[Number(key)] : spot?.children.find((child) => child.key?.text === key);

/** The spot at `path`, or the nearest one above it. */
export function spotAt(root: Spot | undefined, path: Path): Spot | undefined {
  let spot = root;
  for (const key of path) {
    const child = childOf(spot, key);
    if (!child) break;
    spot = child;
  }
  return spot;
}
