const wordsIn = (text: string) => new Set(text.split(/\s+/));

const prepositions = wordsIn('in for at near around');
const times =
  wordsIn(`today tonight tomorrow now currently current week weekend day days morning afternoon evening night
  monday tuesday wednesday thursday friday saturday sunday celsius fahrenheit`);
const filler =
  wordsIn(`what what's whats how how's is it it's be will would going gonna to the a an like this next coming
  few two three five seven ten right on over during and or of do does should i we me us need bring take there any please
  can could you tell give show get check look looks looking up find out research search outside expected chance latest
  weather forecast rain raining rainy snow snowing temperature temperatures sunny windy wind umbrella hot cold warm ,`);

const isTime = (word: string) => times.has(word.toLowerCase().replace(/'s$/, '')) || /^\d\d?(-day)?$/.test(word);
const isPreposition = (word = '') => prepositions.has(word.toLowerCase());
const isCapitalised = (word = '') => /^\p{Lu}\p{Ll}/u.test(word);
const isKnown = (word: string) => isTime(word) || isPreposition(word) || filler.has(word.toLowerCase());

/**
 * The place whose forecast a question asks for, such as "Paris, Texas". Undefined when the question holds anything
 * besides one place, a time and words about weather: "the sales forecast for Europe" is for another runner.
 */
export function placeIn(question: string): string | undefined {
  if (question.length > 300) return undefined;
  const words = question.replaceAll('’', "'").match(/[\p{L}\p{M}][\p{L}\p{M}'-]*|\d+(?:-day)?|,/gu) ?? [];
  let start = words.findIndex((word) => !isKnown(word));
  if (start < 0) return undefined;
  const end = words.findLastIndex((word) => !isKnown(word)) + 1;
  // A name can begin with an ordinary word, as Hot Springs and The Hague do.
  if (isCapitalised(words[start - 1]) && isPreposition(words[start - 2]) && !isTime(words[start - 1] ?? '')) start--;

  const name = words.slice(start, end);
  const isOneName = name.slice(1).every((word) => /^(,|of|on)$/.test(word) || !isKnown(word));
  if (!isOneName || name.some((word) => /\d/.test(word))) return undefined;
  if (!isPreposition(words[start - 1]) && !/\bweather\b/i.test(question)) return undefined;
  return name.join(' ').replaceAll(' ,', ',').replace(/'s$/, '');
}
