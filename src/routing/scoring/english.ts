/** What the scorers know of words before they have seen a registry. */

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

/** Reads "broad: narrow narrow, broad: narrow" as a map from each narrow word to its broad one. */
const tableOf = (groups: string): ReadonlyMap<string, string> =>
  new Map(
    groups.split(',').flatMap((group) => {
      const [broad, ...narrow] = group.trim().split(/:?\s+/);
      return narrow.map((word) => [word, broad!] as const);
    }),
  );

/** Words of grammar and courtesy, with those of the languages that share our alphabet most often. */
export const minorWords = setOf(`a about after again all also am an and any anything are as at be because been before
being both but by can could d did didn do does doesn don each every everything for from had has have having he hello her
here hey hi him his how i if im in into is isn it its just kindly let lets like ll m may me might more most must my need
needs no not now of on only or other our over please pls re really s shall she should so some someone something such t
than thank thanks that the their them then there these they this those through to too us ve very via want wants was we
were what whats when where whether which while who why will with without would you your yours
al con de del el els en es la las los mi para per por que se un una y au des du et le les pour une das der die ein eine
und 的 了 把 我 请 这 の を に は が て`);

/** Stems that turn up in requests of every kind. */
export const plainWords = setOf(`abl actual add agent alreadi alway anoth around ask assist avail back base best better
big come creat current differ done even exist expert find first get give go good got great handl help includ inform keep
know last long look lot made make mani much new next one out own part possibl provid put quick right run say see set
short show simpl skill small special specialist specif start still stuff sure take task tell thing think tool tri two up
use user various way well whole work write`);

/** Short forms that no stemmer joins to the whole word. */
export const clippedWords = tableOf(`documentation: doc docs, repository: repo repos, configuration: config configs,
vulnerability: vuln vulns, dependency: dep deps, database: db, kubernetes: k8s, message: msg, javascript: js,
typescript: ts, postgres: postgresql, production: prod, application: app apps, authentication: auth,
analyze: analyse analysis, summarize: summarise summary summaries, optimize: optimise`);

/** The field of a stem, tried when no agent has the word itself. One-line descriptions name little else. */
export const broaderWords = tableOf(`code: implement refactor function class method modul parser endpoint featur bug
script algorithm compon program coder, documentation: readm docstr tutori jsdoc manual,
security: vulner cve secret exploit xss credenti, git: commit rebas branch merg stash, review: critiqu pr diff,
test: tester coverag, deploy: ship rollout redeploy, research: investig, database: sql schema postgr mysql sqlite`);

export const topicMarks = setOf('about for of how that which why whether called named between');
