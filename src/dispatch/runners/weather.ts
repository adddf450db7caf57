/** Forecasts from Open-Meteo, which is sent the name of the place and nothing else. */
import * as z from 'zod';
import type { Options } from '../../registry/runner-schema.ts';
import { mentions } from '../question.ts';
import { type Call, type Runner, unavailable } from '../runner.ts';
import { fill } from '../variables.ts';
import { joinUrl, parseReply, send } from './send.ts';
import { placeIn } from './weather-place.ts';

const name = z.string().optional();
const Place = z.object({
  name,
  admin1: name,
  country: name,
  country_code: name,
  latitude: z.number(),
  longitude: z.number(),
});
const Places = z.object({ results: z.array(Place).default([]) });

const reading = z.number().nullish();
const readings = z.array(reading).default([]);
const Forecast = z.object({
  current: z.object({ temperature_2m: reading, weather_code: reading, wind_speed_10m: reading }),
  daily: z.object({
    time: z.array(z.string()),
    weather_code: readings,
    temperature_2m_max: readings,
    temperature_2m_min: readings,
    precipitation_probability_max: readings,
  }),
});

/** The highest WMO weather code of each kind. */
const skies: [number, string][] = [
  [0, 'clear'],
  [2, 'partly cloudy'],
  [3, 'overcast'],
  [48, 'fog'],
  [55, 'drizzle'],
  [57, 'freezing drizzle'],
  [65, 'rain'],
  [67, 'freezing rain'],
  [77, 'snow'],
  [82, 'rain showers'],
  [86, 'snow showers'],
  [99, 'thunderstorms'],
];

const source = { title: 'Open-Meteo', url: 'https://open-meteo.com/' };

export const runWeather: Runner<Options['weather']> = async (settings, call) => {
  const { env, handoff } = call;
  const {
    url = env.OPEN_METEO_BASE_URL || 'https://api.open-meteo.com',
    geocodingUrl = settings.url ? url : env.OPEN_METEO_BASE_URL || 'https://geocoding-api.open-meteo.com',
  } = fill(settings, env);
  const place = await locate(placeIn(handoff.task) ?? '', geocodingUrl, call);
  const fahrenheit = mentions(handoff.task, ['fahrenheit']);
  const query = {
    latitude: String(place.latitude),
    longitude: String(place.longitude),
    timezone: 'auto',
    forecast_days: mentions(handoff.task, ['next week', 'next weekend', 'ten', '10', '14']) ? '16' : '7',
    current: Object.keys(Forecast.shape.current.shape).join(),
    daily: Object.keys(Forecast.shape.daily.shape).slice(1).join(),
    temperature_unit: fahrenheit ? 'fahrenheit' : 'celsius',
  };
  const forecast = await get(joinUrl(url, '/v1/forecast'), query, Forecast, call);
  const where = [...new Set([place.name, place.admin1, place.country])].filter(Boolean).join(', ');
  const credit = `Source: ${source.title} (${source.url}), CC BY 4.0`;
  const lines = [`Weather in ${where}`, ...linesOf(forecast, fahrenheit ? '°F' : '°C'), '', credit];
  return { output: lines.join('\n'), metadata: { place: where, sources: [source] } };
};

async function get<T>(url: string, query: Record<string, string>, shape: z.ZodType<T>, call: Call): Promise<T> {
  const response = await send(`${url}?${new URLSearchParams(query)}`, {}, call);
  return parseReply(await response.text(), shape, source.title, call);
}

/** The search takes a bare name, so a region after a comma chooses among its results. */
async function locate(asked: string, base: string, call: Call) {
  const [name = '', region] = asked.split(', ');
  const { results } = await get(joinUrl(base, '/v1/search'), { name, count: region ? '20' : '1' }, Places, call);
  const wanted = region?.replace(/^uk$/i, 'GB').replace(/^usa$/i, 'US');
  const place = results.find(
    ({ admin1, country, country_code }) => !wanted || mentions(`${admin1} ${country} ${country_code}`, [wanted]),
  );
  if (!place) throw unavailable(`${source.title} knows no place called ${asked}`);
  return place;
}

function linesOf({ current, daily }: z.infer<typeof Forecast>, degrees: string): string[] {
  const sky = (code?: number | null) => skies.find(([highest]) => typeof code === 'number' && code <= highest)?.[1];
  const shown = (before: string, value: number | null | undefined, unit: string) =>
    typeof value === 'number' && `${before}${value}${unit}`;
  const line = (label: string, ...parts: unknown[]) => `${label}: ${parts.filter(Boolean).join(', ')}`;
  const weekday = (date: string) => new Date(date).toLocaleDateString('en', { weekday: 'long', timeZone: 'UTC' });
  return [
    line(
      'Now',
      sky(current.weather_code),
      shown('', current.temperature_2m, degrees),
      shown('wind ', current.wind_speed_10m, ' km/h'),
    ),
    ...daily.time.map((date, day) =>
      line(
        `${['Today', 'Tomorrow'][day] ?? weekday(date)}, ${date}`,
        sky(daily.weather_code[day]),
        shown('low ', daily.temperature_2m_min[day], degrees),
        shown('high ', daily.temperature_2m_max[day], degrees),
        shown('', daily.precipitation_probability_max[day], '% chance of precipitation'),
      ),
    ),
  ];
}
