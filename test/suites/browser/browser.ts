import { chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { removeScratch } from '../../support/sandbox.ts';
import { serve } from '../../web/served.ts';

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ['--disable-gpu', '--disable-quic'],
});

afterAll(async () => {
  await browser.close();
  removeScratch();
});

/** A page that fails its test on a script error, a breach of the CSP, or a request to anywhere but the server. */
export async function newPage(url, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1200, height: 800 }, ...options });
  context.setDefaultTimeout(20_000);
  const page = await context.newPage();
  const faults = [];
  page.on('pageerror', ({ message }) => faults.push(message));
  page.on('console', (message) => /Content Security|Trusted/.test(message.text()) && faults.push(message.text()));
  page.on('request', (request) => request.url().includes(new URL(url).host) || faults.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return page;
}

/** A server, and its console signed in. */
export async function openConsole(place, options) {
  const server = await serve(place);
  const page = await newPage(server.link, options);
  const sees = (text) => page.getByRole('main').getByText(text).first().waitFor();
  const button = (name) => page.getByRole('button', { name, exact: true });
  await page.getByText('Live', { exact: true }).waitFor();

  /** Submits over HTTP, and opens the run from the lists. */
  async function open(request, more) {
    const run = await server.submit(request, more);
    await page.locator(`nav a[href$="${run.id}"]`).click();
    await sees(run.id);
    return run;
  }

  async function pickAgent(words) {
    await page.getByRole('option').first().waitFor();
    await page.keyboard.type(words);
    await page.keyboard.press('Enter');
  }

  return { ...server, page, sees, button, open, pickAgent };
}
