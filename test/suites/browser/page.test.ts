import { expect, test } from 'vitest';
import { chain, independent, workshop } from '../../cli/workshop.ts';
import { serve } from '../../web/served.ts';
import { newPage, openConsole } from './browser.ts';

test('the link signs in, and its token is then in no address, cookie or referrer', async () => {
  const { url, link, token, submit } = await serve();
  await submit(chain);
  const page = await newPage(url);
  await page.getByRole('heading', { name: 'Sign in' }).waitFor();
  expect(await page.content()).not.toContain(chain);

  const seen = [];
  page.on('request', (request) => seen.push(request.url(), request.headers().referer));
  await page.goto(link);
  await page.getByRole('link', { name: chain }).click();
  await page.reload();
  await page.getByRole('heading', { name: chain }).waitFor();
  const { entries } = await (await page.context().newCDPSession(page)).send('Page.getNavigationHistory');
  expect(JSON.stringify([seen, entries.map((entry) => entry.url), await page.context().cookies()])).not.toContain(
    token,
  );
});

/** Runs in the page: each text's contrast with what is behind it, by the WCAG formula. */
function contrasts() {
  const canvas = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  function luminance(colours) {
    for (const colour of colours) Object.assign(canvas, { fillStyle: colour }).fillRect(0, 0, 1, 1);
    const linear = (byte) => (byte < 11 ? byte / 3294.6 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
    const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map(linear);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  }
  const behind = (element) =>
    element ? [...behind(element.parentElement), getComputedStyle(element).backgroundColor] : [];
  const hasText = ({ childNodes }) => [...childNodes].some(({ data }) => data?.trim());
  return [...document.querySelectorAll('body *')]
    .filter((element) => element.checkVisibility() && hasText(element))
    .map((element) => {
      const [ink, paper] = [luminance([getComputedStyle(element).color]), luminance(behind(element))];
      return { text: element.textContent, ratio: Math.max(ink / paper, paper / ink), dark: paper < ink };
    });
}

test.each([
  ['light', 1200],
  ['dark', 1200],
  ['light', 320],
  ['dark', 320],
])(
  'in the %s theme at %i pixels, text is legible, controls have names and nothing overflows',
  async (colorScheme, width) => {
    const place = workshop({ 'reviewer.fails': '', 'coder.says': 'x'.repeat(500) });
    const { page, sees, open } = await openConsole(place, { colorScheme, viewport: { width, height: 700 } });
    async function inspect() {
      const texts = await page.evaluate(contrasts);
      expect(texts.filter(({ ratio }) => ratio < 4.5)).toEqual([]);
      expect(texts[0].dark).toBe(colorScheme === 'dark');
      expect(await page.locator('body').ariaSnapshot()).not.toMatch(/- (button|link|textbox|radio)( \[.*\])?:?$/m);
      const overflowing = (elements) =>
        elements.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.tagName);
      expect(await page.locator('html, main, .card, .under-chain').evaluateAll(overflowing)).toEqual([]);
    }

    await open(independent, { files: [`src/${'long'.repeat(40)}.ts`] });
    await inspect();
    await page.getByRole('link', { name: 'routeslip', exact: true }).click();
    await page.getByLabel('New task').fill(chain);
    await sees('A plan of 3 steps');
    await inspect();
    await open(chain, { yes: true });
    await sees('the disk is on fire');
    await sees('xxxx');
    await inspect();
  },
);
