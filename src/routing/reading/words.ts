/** The English that reading relies on. A verb missing here is still known by its place: "frobnicate it". */

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

export const verbs = setOf(`add adjust alert amend analyse analyze annotate announce answer apply approve archive ask
assess attach audit automate backport benchmark bisect block book bring broadcast browse build bump buy calculate call
cancel capture change check checkout cherry cherry-pick choose clean clear clone close code collect combine comment commit
compare compile compose compress compute configure confirm connect convert copy correct count create critique cut debug
decide define delete deliver deploy describe design detect determine develop diagnose dig disable dm do document
double-check download draft drag draw drop edit email enable estimate evaluate examine execute expand explain explore export
expose extend extract fetch figure file fill filter find finish fix flag flip format forward gather generate get give go
google grab handle harden help hook identify implement import improve index inform insert inspect install integrate
investigate kick launch learn let lint list load locate lock log look mail make measure mention merge message migrate
mock modify monitor move msg notify open optimise optimize order outline package parse patch pay pick ping plan play plot
polish port post prepare print produce profile promote proofread provide provision publish pull push put query read rebase
rebuild recommend record redeploy redo refactor refresh regenerate release remind remove rename render repair replace reply
report reproduce rerun re-run research reserve reset resolve restart restore retry revert review revise rework rewrite roll
rollback rotate run sanity-check save say scaffold scan schedule search see send set share ship shoot shorten show sign
simplify slack sort speed split squash stage start stash stop store submit suggest summarise summarize switch sync tag take
teach telegram tell test text tidy track train transfer translate triage trigger try tune turn tweak tweet undo update
upgrade upload use validate verify vet walk warn watch wire wrap write`);

export const determiners = setOf(`a an the this that these those my our your their his her its all any each every some
both another`);

export const objectPronouns = setOf('it one them me us him everything everyone anything something whatever');

export const prepositions =
  setOf(`about across against as at back by down for from in inside into of off on onto out over
per through to under up via with within`);

export const subjects = setOf(`i i'm im i've ive i'd i'll we we're we've we'd we'll it it's they they're he she there
there's here here's that's you're nobody nothing someone`);

export const auxiliaries =
  setOf(`am is are was were has have had does did can could will would should shall may might must
isn't aren't wasn't hasn't haven't doesn't didn't can't cannot won't isnt doesnt didnt cant wont`);

export const questionWords = setOf(
  `what what's whats which who who's whom whose when when's where where's why how how's`,
);

/** Words that open a clause without being its verb, whatever follows them. */
const nonVerbs = setOf(`or nor so if unless because since although though while whether not no yes than like
especially including even only mostly mainly maybe perhaps ideally preferably sometimes often usually still yet again
today tomorrow yesterday tonight thanks thank sorry until except given`);

/** Words with which people hand something over and ask for help with it. */
export const pointing = setOf(`advise and assist deal do done explain following get getting go going got handle happen
happened happening help hit hitting how ideas issue keep know need please problem ran run running see seeing solution
solve stuck take care tell try trying walk want went what what's why wrong you`);

const isFormOfVerb = (stem: string): boolean =>
  verbs.has(stem) || verbs.has(`${stem}e`) || verbs.has(stem.slice(0, -1));

const irregularPasts = setOf('wrote built made ran sent did took found broke got gave went');

export const isGerund = (word: string): boolean => word.endsWith('ing') && isFormOfVerb(word.slice(0, -3));

export const isPast = (word: string): boolean =>
  irregularPasts.has(word) || (word.endsWith('ed') && !verbs.has(word) && isFormOfVerb(word.slice(0, -2)));

/** Whether a word is a known verb in a form that gives no order: "posts", "merged". */
export const isInflected = (word: string): boolean =>
  isPast(word) || (word.endsWith('s') && verbs.has(word.slice(0, -1)));

const functionWords = new Set(
  [determiners, objectPronouns, prepositions, subjects, auxiliaries, nonVerbs].flatMap((words) => [...words]),
);

export const isFunctionWord = (word: string): boolean => functionWords.has(word);

const plain = (text: string): string => (text.includes('’') ? text.replaceAll('’', "'") : text).toLowerCase();

const isBreak = (code: number): boolean => code <= 32 || (code < 64 && ',.;:!?()*'.includes(String.fromCharCode(code)));

/** The first few words of a text, in lower case. Hidden payload counts as the word "it". */
export function openingWords(text: string, count: number): string[] {
  const words: string[] = [];
  const end = Math.min(text.length, 200);
  for (let at = 0; at < end && words.length < count; at++) {
    const from = at;
    while (at < end && !isBreak(text.charCodeAt(at))) at++;
    if (at > from) words.push(plain(text.slice(from, at)));
    if (text[at] === '\0' && text[at - 1] !== '\0') words.push('it');
  }
  return words.length > count ? words.slice(0, count) : words;
}

export const firstWordOf = (text: string): string => plain(text.slice(0, Math.max(text.indexOf(' '), 0) || 20));

/**
 * Makes a test for a comma-separated list of phrases. It gives what follows the phrase that opens a text, or undefined
 * when none does. A regex of the same phrases would take milliseconds to compile, in a hook that has few to spare.
 */
export function opener(list: string): (text: string, first?: string) => string | undefined {
  const byFirstWord = new Map<string, string[]>();
  for (const phrase of list.split(/,\s+/)) {
    const [first = ''] = phrase.split(' ', 1);
    byFirstWord.set(first, [...(byFirstWord.get(first) ?? []), phrase]);
  }
  return (text, first = firstWordOf(text)) => {
    const phrases = byFirstWord.get(first);
    if (!phrases) return undefined;
    let length = 0;
    for (const phrase of phrases) {
      const whole = (text[phrase.length] ?? ' ') === ' ';
      if (whole && phrase.length > length && plain(text.slice(0, phrase.length)) === phrase) length = phrase.length;
    }
    return length > 0 ? text.slice(length).trimStart() : undefined;
  };
}
