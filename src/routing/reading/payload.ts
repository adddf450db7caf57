/**
 * Tells the instruction from what is only handed over. Hiding keeps the text's length, so a position in the masked text
 * is the same position in the request.
 */

const hide = (text: string): string => '\0'.repeat(text.length);

const fenced = /(```|~~~)[\s\S]*?(?:\1|$)/g;
const quoted =
  /`[^`\n]*`|"[^"]*"|“[^“”]*”|«[^«»]*»|「[^「」]*」|(?<![^\s(:])['‘](?:[^'‘’\n]|(?<=\w)['’](?=\w)){2,400}['’](?!\w)/g;
const machineLine =
  /^(?:[ \t]*(?:at \S+ ?\(|at \S+:\d|File "|Traceback |Caused by|npm ERR|[>$] |@@ |diff --git|\+|---|[{}<]|\[?\d{4}-\d\d-\d\d|\[?\d\d:\d\d:\d\d|\[?(?:ERROR|WARN|INFO|DEBUG|FATAL|FAIL)|\w{0,40}(?:[Ee]rror|Exception|fatal|panic):)|(?: {4}|\t)(?![ \t]{0,16}(?:[-*•]|\d{1,3}[.)]) )).*/gm;
const pasteFollows = /:[ \t]*\r?\n(?!\s{0,40}(?:[-*•]|\(?\d{1,3}[.)]|step \d|first\b))/i;
const pointsBelow = /^.{0,200}\b(?:this|these|following|below)(?: \w+)?[.?]?\r?\n\r?\n(?![-*•]|\(?\d{1,3}[.)])/i;
const afterword = /\n\r?\n(?:and )?(?:then|after that|also|make sure|don['’]?t|do not|please)\b.*\s*$/i;
export const announcesWork =
  /\b(?:steps|tasks|things|to-?dos?|plan|in order|do (?:this|these|the following))\b[^\n]{0,20}$/i;

const sending =
  /\b(?:send|post|(?:tell|ask|remind)(?! me\b| us\b)|message|msg|dm|notify|ping|announce|slack|telegram|tg|text|e-?mail|warn|alert|inform|reply|broadcast|tweet|note|heads[ -]up|let(?! me\b| us\b)(?= [^\n,.]{1,40} know\b))\b/gi;
const bodyOpens =
  /^[^\n,;.]{0,80}?(?:(:)\s| saying\b| (?:that|which) says\b| to say\b|(?<=\w) that(?= \S+ \S)| know\b|(?:#\S+|\b(?:team|group|channel|everyone))(?= (?:we|i|it|its|there|the|to|if|whether)\b))/i;
const bodyCloses =
  /[.!?]\s|\n|;|,? (?:and )?(?:then|after that|afterwards|finally)\b|,? (?:and|but) (?:also|first|make sure|don'?t|do not)\b|, and\b/i;
const bodyLooksAhead = /\b(?:will|going to|gonna|should|must|needs? to|can|please)\b|['’]ll\b|^ to /i;
const anotherClause = /\b(?:and|then|but)\b/i;

const destination = /#\w|\b(?:slack|telegram|tg|discord|teams|whatsapp|e-?mail|sms)\b/i;
const trailingDestination =
  / (?:(?:on|via|over|by) (?:slack|telegram|tg|discord|teams|whatsapp|e-?mail|sms)|(?:in|to) #[\w-]+)\W{0,2}$/i;
const mostMessages = 1000;

/** Hides a message's body: "tell #ops that …", "send to slack: …". */
function hideBodies(text: string): string {
  if (text.search(sending) < 0) return text;
  let masked = '';
  let seen = 0;
  for (const { index, 0: verb } of text.matchAll(sending)) {
    if (++seen > mostMessages) break;
    const from = index + verb.length;
    if (index < masked.length) continue;
    const opening = bodyOpens.exec(text.slice(from, from + 120));
    if (!opening || (!opening[1] && anotherClause.test(opening[0]))) continue;
    const start = from + opening[0].length;
    const rest = text.slice(start);
    const body = rest.slice(0, bodyLength(rest, opening[1] !== undefined));
    // "Tell them that we are done on Telegram" says where at the end.
    const addressed = opening[1] !== undefined || destination.test(verb + opening[0]);
    const address = addressed ? '' : (trailingDestination.exec(body.slice(-40))?.[0] ?? '');
    masked += text.slice(masked.length, start) + hide(body.slice(address.length)) + address;
  }
  return masked + text.slice(masked.length);
}

function bodyLength(rest: string, verbatim: boolean): number {
  const lengthUpTo = (end: RegExp) => end.exec(rest)?.index ?? rest.length;
  // A body in quotation marks has ended with them.
  if (/^ ?\0/.test(rest)) return 0;
  if (verbatim) return lengthUpTo(/\n|[.!?] (?:and )?(?:then|after that),? /i);
  const length = lengthUpTo(bodyCloses);
  // In "tell them we will merge and then deploy", the "then" is part of the news.
  return bodyLooksAhead.test(rest.slice(0, length)) ? lengthUpTo(/[.!?]\s|\n|, (?:and )?then\b/i) : length;
}

/** Where a pasted text begins: under "…this:", or, if it is long, under "summarise this" and a blank line. */
function pasteStart(masked: string): number | undefined {
  const announced = pasteFollows.exec(masked);
  if (announced) {
    const before = masked.slice(Math.max(0, announced.index - 60), announced.index);
    return announcesWork.test(before) ? undefined : announced.index + announced[0].length;
  }
  const pointed = pointsBelow.exec(masked.slice(0, 400))?.[0].length;
  return pointed !== undefined && masked.length - pointed > 300 ? pointed : undefined;
}

/** Hides what was pasted under the first line, but for a last paragraph that goes on with the instruction. */
function hidePasted(text: string): string {
  if (!text.includes('\n')) return text;
  // The breaks within a paste are hidden too, or each of its lines would be judged as a clause.
  const lines = text.replace(machineLine, hide).replace(/\0[\r\n]+(?=\0)/g, hide);
  const masked = /[^\s\0]/.test(lines) ? lines : text;
  const start = pasteStart(masked);
  if (start === undefined || /^\s*\0/.test(masked.slice(start, start + 40))) return masked;
  const end = masked.length - (afterword.exec(masked.slice(Math.max(start, masked.length - 300)))?.[0].length ?? 0);
  return masked.slice(0, start) + hide(masked.slice(start, end)) + masked.slice(end);
}

/** In "a class called Document", the name could be any word at all. */
const hideNames = (text: string): string =>
  / (?:called|named|titled) /.test(text)
    ? text.replace(/(?<=\b(?:an?|the|new) \w{1,30} (?:called|named|titled) )[\w/-]+/g, hide)
    : text;

/** The request with its code, quotations, pasted output and message bodies hidden. */
export function maskPayload(request: string): string {
  const isPlain = !/[^\w ,.?!]/.test(request);
  return hideNames(hideBodies(isPlain ? request : hidePasted(request.replace(fenced, hide)).replace(quoted, hide)));
}

/** Hides every whole match of a pattern for which `test` holds. */
export const maskWhere = (text: string, pattern: RegExp, test: (match: string) => boolean): string =>
  text.replace(pattern, (match) => (test(match) ? hide(match) : match));

/** What was hidden in a stretch of the masked text, as the request has it. */
export function hiddenIn(masked: string, original: string): string {
  if (!masked.includes('\0')) return '';
  return Array.from(masked.matchAll(/\0+/g), (run) => original.slice(run.index, run.index + run[0].length)).join(' ');
}
