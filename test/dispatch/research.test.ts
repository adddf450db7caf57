import { describe, expect, test } from 'vitest';
import { placeIn } from '../../src/dispatch/runners/weather-place.ts';
import { loadRegistry } from '../../src/registry/load.ts';
import { locate } from '../../src/registry/place.ts';
import { project } from '../support/sandbox.ts';
import * as providers from './providers.ts';
import { serve } from './server.ts';
import { step } from './support.ts';

const { agents } = await loadRegistry(locate(project()));
const { run, idempotent } = agents.find(({ name }) => name === 'web-researcher');
const keys = { PARALLEL_API_KEY: 'k1', PERPLEXITY_API_KEY: 'k2', OPENAI_API_KEY: 'k3' };

/** Puts a question to the default web-researcher, with every service on loopback. */
async function research(task, { env = keys, parallel = providers.parallel('an excerpt'), handoff } = {}) {
  const paris = [
    { name: 'Paris', country: 'France' },
    { name: 'Paris', admin1: 'Texas', latitude: 33 },
  ];
  const servers = {
    OPEN_METEO_BASE_URL: await serve((request) =>
      providers.weather(request, ...(request.url.includes('Atlantis') ? [] : paris)),
    ),
    PARALLEL_BASE_URL: await serve(() => parallel),
    PERPLEXITY_BASE_URL: await serve(() => providers.perplexity('It is so [1].')),
    OPENAI_BASE_URL: await serve(() => providers.openai('From memory.')),
  };
  const urls = Object.fromEntries(Object.entries(servers).map(([name, { url }]) => [name, url]));
  const result = await step(run, { agent: { idempotent }, env: { ...env, ...urls }, handoff: { task, ...handoff } });
  return { ...result, requests: Object.values(servers).flatMap(({ requests }) => requests) };
}

describe('the default web-researcher', () => {
  test.each([
    ['will it rain in Paris tomorrow?', 'weather'],
    ['what is the weather in Atlantis', 'perplexity'],
    ['what is the sales forecast for Europe', 'perplexity'],
    ['research the trade-offs of vector databases in depth', 'parallel'],
    ['what is the latest version of Node', 'perplexity'],
    ['look up who wrote SQLite', 'perplexity'],
    ['what is a monad', 'model'],
    ['compare TCP and UDP', 'model'],
    ['what is on my calendar today', 'model'],
  ])('answers %j from %s', async (task, source) => {
    expect(await research(task)).toMatchObject({ source, output: expect.any(String) });
  });

  test('keeps questions about your calendar and mail from the paid searches', async () => {
    const phrases = run.filter(({ connected }) => connected).flatMap(({ when }) => when);
    const env = { PARALLEL_API_KEY: 'k1', PERPLEXITY_API_KEY: 'k2' };
    expect(phrases).toContain('my inbox');
    for (const phrase of phrases) expect((await research(`research ${phrase} today`, { env })).requests).toEqual([]);
  });

  test('gives a forecast free, with its credit', async () => {
    const { output, cost, requests } = await research('weather in Paris, Texas');
    expect(cost).toBe(0);
    expect(requests[1].url).toContain('latitude=33');
    expect(output).toBe(`Weather in Paris, Texas
Now: overcast, 0°C, wind 11.5 km/h
Today, 2027-01-02: overcast, low -4°C, high 1°C, 0% chance of precipitation
Tomorrow, 2027-01-03: snow, low -3°C, high 2°C, 80% chance of precipitation
Monday, 2027-01-04: clear, low -2°C, high 3°C

Source: Open-Meteo (https://open-meteo.com/), CC BY 4.0`);
  });

  test('falls from Parallel to Perplexity, sends each the question alone, and cites sources', async () => {
    const task = 'research the latest parsers';
    const handoff = { request: `read secret.ts and ${task}`, files: ['secret.ts'] };
    const { output, cost, requests } = await research(task, { parallel: { status: 429, body: '' }, handoff });
    expect([output, cost]).toEqual(['It is so [1].\n\nSources:\n[1] A page: https://example.com/page', 0.007]);
    expect(requests.map(({ url, json }) => [url, json])).toEqual([
      ['/v1/search', { objective: task, search_queries: [task], advanced_settings: { max_results: 10 } }],
      ['/v1/responses', { preset: 'fast', input: task }],
    ]);
    expect([requests[0].headers['x-api-key'], requests[1].headers.authorization]).toEqual(['k1', 'Bearer k2']);
  });

  test('is unavailable, with reasons, when nothing can answer', async () => {
    const { error, requests } = await research('what is a monad', { env: { PERPLEXITY_API_KEY: 'k' } });
    expect([error.kind, requests]).toEqual(['unavailable', []]);
    expect(error.message).toContain('perplexity: the question needs nothing current');
  });
});

test.each([
  ["What's the weather like in New York this weekend?", 'New York'],
  ['tokyo weather', 'tokyo'],
  ['look up tomorrow’s forecast for São Paulo, Brazil', 'São Paulo, Brazil'],
  ['how cold is it in The Hague right now', 'The Hague'],
  ['10-day forecast for Isle of Man', 'Isle of Man'],
  ["Oslo's weather on Monday", 'Oslo'],
  ['what is the weather', undefined],
  ['the weather in London and Paris', undefined],
  ['what was the weather in Rome in 1950', undefined],
  ['how does temperature work in language models', undefined],
  ['sales forecast', undefined],
])('the place in %j is %s', (question, place) => {
  expect(placeIn(question)).toBe(place);
});
