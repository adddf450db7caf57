/** What can be told of a step from its words alone. */

/**
 * Lower case, without accents or punctuation, with a space on both sides of each word. Marks are also dropped before
 * normalising, which sorts a run of them in quadratic time.
 */
const spaced = (text: string) =>
  ` ${text
    .replace(/\p{M}/gu, '')
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}+#]+/gu, ' ')
    .trim()} `;

/** A task can be megabytes long, and is asked about for each runner in turn. */
let last = { task: '', words: spaced('') };

const unspacedScript = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

/** Whether the task holds one of the phrases as whole words, in any case, perhaps in the plural. */
export function mentions(task: string, phrases: readonly string[]): boolean {
  if (last.task !== task) last = { task, words: spaced(task) };
  const { words } = last;
  return phrases.some((phrase) => {
    const wanted = spaced(phrase).trimEnd();
    if (unspacedScript.test(wanted)) return words.includes(wanted.trim());
    return wanted !== '' && (words.includes(`${wanted} `) || words.includes(`${wanted}s `));
  });
}

const list = (phrases: string) => phrases.split(/,\s+/);

const changing = list(`latest, newest, current, currently, recent, recently, now, nowadays, today, tonight, tomorrow,
  yesterday, this week, this weekend, this month, this year, last night, last week, last month, last year, next, upcoming,
  these days, so far, still, yet, new, news, headline, trend, trending, up to date, state of the art, release, released,
  announced, version, lts, deprecated, maintained, end of life, outage, status, cve, advisory, price, pricing, cost,
  how much is, how much does, stock, exchange rate, market, competitor, weather, forecast, score, won, election, ceo,
  president, prime minister, who is, population, best, top, popular, cheapest, alternative, benchmark, opening hours`);

const askingForSearch = list(`search, look up, look it up, look into, find out, google, online, the web, the internet,
  research, investigate, source, cite, citation, link, article, paper, http, https`);

const personal = list(`my calendar, my schedule, my agenda, my meeting, my next meeting, am i free, my inbox, my mail,
  my email, unread mail, unread email`);

/** Whether the web could say more than a model already knows: the answer changes, or a search was asked for. */
export function needsTheWeb(task: string): boolean {
  if (mentions(task, personal)) return false;
  const year = new Date().getFullYear();
  return mentions(task, [...changing, ...askingForSearch, ...[-2, -1, 0, 1].map((offset) => String(year + offset))]);
}
