const requests = (verb, things) => things.split(', ').map((thing) => `${verb} ${thing}`);
const counterExamples = ['sing a song', 'water the roses'];
const meals = 'a soup, a stew, lunch, dinner, some rice, a curry, pasta, an omelette, a roast, breakfast';

/** One agent whose examples hang together, two that claim the same requests, and one with none. */
export const kitchen = [
  {
    name: 'tailor',
    description: 'Mends clothes',
    examples: requests('stitch', 'a hem, a cuff, a seam, a tear, a zip, a patch, a sock, a hat'),
    counterExamples,
  },
  { name: 'cook', description: 'Makes food', examples: requests('prepare', meals), counterExamples },
  { name: 'chef', description: 'Makes food', examples: requests('prepare', meals), counterExamples },
  { name: 'porter', description: 'Carries luggage' },
];
