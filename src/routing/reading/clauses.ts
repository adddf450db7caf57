/** Cuts a masked request at every place where one job could end and another begin. */

/** What stands before a clause, weakest first. */
const joints = [
  'none',
  'comma',
  'but',
  'and',
  'comma-and',
  'sentence',
  'semicolon',
  'also',
  'sequence',
  'item',
  'first',
] as const;
export type Joint = (typeof joints)[number];

export interface Span {
  start: number;
  end: number;
}

export interface Cut extends Span {
  joint: Joint;
}

const marks: [Joint, RegExp][] = [
  [
    'first',
    /\b(?:but (?:first|beforehand)|(?:but )?before (?:that(?! \w+,)|(?:you do|doing) (?:that|so)|anything else))\b(?!-)/,
  ],
  ['item', /(?:^|\n)[ \t]{0,16}(?:[-*•]|\(?\d{1,3}[.)])(?= )|(?<= )\(?\d\)(?= )|\bstep \d{1,3}[:.)]/],
  [
    'sequence',
    /\b(?:then|after (?:that|which)|afterwards?|followed by|(?:(?:y|e|et|und) )?(?:luego|después|puis|ensuite|dann|danach|depois))(?![\w-])|[-=]>|→|&&|然后|それから/,
  ],
  [
    'sequence',
    /(?<=[,.;\n] ?|and )(?:finally|lastly|(?:next|second|third|last)(?:ly)?(?=[,:]| \w+ (?:it|them|the|an?)\b))/,
  ],
  [
    'also',
    /(?<=[,.;!?\n] ?|and )(?:also|additionally|plus|separately|meanwhile|in parallel|at the same time|while you['’]?re at it)\b/,
  ],
  ['semicolon', /[;；]/],
  ['sentence', /[.!?](?=\s|$)(?<!\b(?:e\.g|i\.e|vs|etc|mr|mrs|dr|st)\.)|[\n。]/],
  ['comma-and', /, and(?=[\s,])/],
  ['and', /(?<=\s)(?:and|&|n|\+|plus|as well as)(?=[\s,])/],
  ['but', /\bbut\b/],
  ['comma', /,(?!\d)|(?<= )(?:--?|–)(?= )|[—，]/],
  ['none', /(?<=[ (])(?=(?:before|after|once|without|instead of|rather than|mak(?:e|ing) sure|so just) )/],
];

/** The first word of every mark that needs no punctuation. */
const joiningWords = new Set(
  `and n plus as but then after afterward afterwards before once followed without instead rather make making so luego puis
  ensuite dann danach depois`.split(/\s+/),
);

/** Most requests are one plain clause, and are spared the cost of compiling the marks. */
const isOneClause = (text: string): boolean =>
  /^[\w '#]{1,200}$/.test(text) &&
  !text
    .toLowerCase()
    .split(' ')
    .some((word) => joiningWords.has(word));

let pattern: RegExp | undefined;

const stronger = (one: Joint, other: Joint): Joint => (joints.indexOf(one) >= joints.indexOf(other) ? one : other);

function trimmed(text: string, start: number, end: number): Span {
  const stretch = text.slice(start, end);
  const from = end - stretch.trimStart().length;
  return { start: from, end: Math.max(from, start + stretch.trimEnd().length) };
}

export const isAnd = (joint: Joint): boolean => joint === 'and' || joint === 'comma-and';
export const isOrdered = (joint: Joint): boolean => joint === 'sequence' || joint === 'first';

/** The clauses in order, without the words that join them. After `most`, the rest is one clause. */
export function cutClauses(masked: string, most: number): Cut[] {
  const sentence = trimmed(masked, 0, masked.length - Number('.!?'.includes(masked.at(-1)!)));
  if (isOneClause(masked.slice(sentence.start, sentence.end))) return [{ ...sentence, joint: 'none' }];
  // Hidden text is matched so as to pass over it in one move, instead of trying every mark at each of its places.
  pattern ??= new RegExp(['\0+', ...marks.map(([, { source }]) => `(${source})`)].join('|'), 'gi');
  const cuts: Cut[] = [];
  let joint: Joint = 'none';
  let from = 0;
  const cutAt = (end: number) => {
    const span = trimmed(masked, from, end);
    if (span.start === span.end) return;
    cuts.push({ start: span.start, end: span.end, joint });
    joint = 'none';
  };
  pattern.lastIndex = 0;
  for (let match = pattern.exec(masked); match && cuts.length < most; match = pattern.exec(masked)) {
    if (match[0].startsWith('\0')) continue;
    cutAt(match.index);
    joint = stronger(joint, marks[match.lastIndexOf(match[0]) - 1]![0]);
    from = match.index + match[0].length;
    if (match[0] === '') pattern.lastIndex++;
  }
  cutAt(masked.length);
  return cuts;
}
