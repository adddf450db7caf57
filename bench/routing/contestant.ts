/** One JavaScript router in a process of its own: a heat on stdin, its result on stdout. */
import { json } from 'node:stream/consumers';
import { builtRouter } from './data.ts';
import type { Heat, Result } from './race.ts';

type Route = (request: string) => Promise<string | undefined> | string | undefined;

async function routeslip({ agents, empty }: Heat, state: string): Promise<Route> {
  const router = await builtRouter(state, empty, agents);
  return async (request) => (await router.route(request)).candidates[0]?.agent;
}

/** One stemmed document for each agent. Stems are remembered, so that it is not timed on the stemmer. */
async function miniSearch({ agents, texts }: Heat, dropsStopWords: boolean): Promise<Route> {
  const { default: MiniSearch } = await import('minisearch');
  const { stemmer } = await import('stemmer');
  const { StopwordsEn } = await import('@nlpjs/lang-en-min');
  const stopWords = new StopwordsEn();
  const termOf = (word: string) => (dropsStopWords && stopWords.isStopword(word.toLowerCase()) ? null : stemmer(word));
  const terms = new Map<string, string | null>();
  const processTerm = (word: string) => (terms.has(word) ? terms : terms.set(word, termOf(word))).get(word);
  const index = new MiniSearch({ fields: ['text'], processTerm });
  index.addAll(agents.map(({ name }, at) => ({ id: name, text: texts[at]!.join(' ') })));
  return (request) => index.search(request)[0]?.id;
}

/** Its neural classifier alone: no entities, sentiment or answers, and no threshold. */
async function nlpJs({ agents, texts }: Heat): Promise<Route> {
  const { containerBootstrap } = await import('@nlpjs/core');
  const { LangEn } = await import('@nlpjs/lang-en-min');
  const { Nlp } = await import('@nlpjs/nlp');
  const container = await containerBootstrap();
  container.use(LangEn);
  const nlp = new Nlp({ container, languages: ['en'], autoSave: false, autoLoad: false, nlu: { log: false } });
  for (const [at, { name }] of agents.entries()) for (const text of texts[at]!) nlp.addDocument('en', text, name);
  await nlp.train();
  return async (request) => {
    const { classifications } = await nlp.classify('en', request);
    return classifications.find(({ intent }: { intent: string }) => intent !== 'None')?.intent;
  };
}

const routers: Record<string, (heat: Heat) => Promise<Route>> = {
  words: (heat) => routeslip(heat, heat.empty),
  meaning: (heat) => routeslip(heat, heat.home),
  minisearch: (heat) => miniSearch(heat, false),
  'minisearch-stop': (heat) => miniSearch(heat, true),
  nlpjs: nlpJs,
};

const heat = (await json(process.stdin)) as Heat;
const route = await routers[process.argv[2]!]!(heat);
const warm = performance.now() + heat.warmUpSeconds * 1000;
for (let at = 0; performance.now() < warm; at++) await route(heat.warmUp[at % heat.warmUp.length]!);
const answers: Result['answers'] = [];
const start = performance.now();
for (const request of heat.requests) answers.push((await route(request)) ?? null);
console.log(JSON.stringify({ answers, milliseconds: performance.now() - start } satisfies Result));
