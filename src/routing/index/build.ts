import type { Agent } from '../../registry/schema.ts';
import { eachTerm, phraseId, seeds } from '../scoring/terms.ts';
import { join, wordsOf } from '../scoring/words.ts';
import { type Postings, postingsOf } from './postings.ts';

const saturation = 1.2;

function termCounts(agent: Agent): Map<number, number> {
  const counts = new Map<number, number>();
  const fields: [string[], number][] = [
    [[agent.name], 2],
    [[agent.description, agent.intent ?? '', ...agent.triggers, ...agent.useWhen], 1],
    [agent.examples, 0.7],
  ];
  for (const [texts, weight] of fields) {
    for (const text of texts) eachTerm(wordsOf(text), (term) => counts.set(term, (counts.get(term) ?? 0) + weight));
  }
  return counts;
}

/** One pooled BM25F document for each agent, with its phrases beside its words. */
export function buildPostings(agents: Agent[]): Postings {
  const documents = agents.map((agent) => (agent.manual ? new Map<number, number>() : termCounts(agent)));
  const average = documents.reduce((sum, { size }) => sum + size, 0) / documents.length;
  documents.forEach((document, at) => {
    const agent = agents[at]!;
    if (agent.manual) return;
    const norm = saturation * (0.6 + (0.4 * document.size) / average);
    for (const [term, count] of document) document.set(term, count / (count + norm));
    for (const kind of ['triggers', 'useWhen', 'avoidWhen'] as const) {
      for (const phrase of agent[kind]) document.set(phraseId(seeds[kind], wordsOf(phrase)), 1);
    }
    for (const text of agent.counterExamples) {
      eachTerm(wordsOf(text), (term) => {
        if (!document.has(term)) document.set(join(seeds.counterExamples, term), 1);
      });
    }
  });
  return postingsOf(documents);
}
