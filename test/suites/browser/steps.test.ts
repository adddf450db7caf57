import { rmSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { agent, chain, single, workshop } from '../../cli/workshop.ts';
import { until } from '../../support/sandbox.ts';
import { serve } from '../../web/served.ts';
import { openConsole } from './browser.ts';

test('a running step shows its output, packet and time, and an ended one its cost', async () => {
  const priced = agent('reviewer', 'Reviews.', ['review'], {
    run: { command: ['node', 'worker.cjs', 'reviewer'], cost: 0.25 },
  });
  const { place, sees, button, open } = await openConsole(workshop({ 'reviewer.waits': '' }, { agents: [priced] }));
  await open(single);
  await sees('reviewer is working');
  await sees(/^\d+\.\ds$/);
  await button('Packet').click();
  await sees(`**Original request:** ${single}`);
  await button('Output').click();
  rmSync(place.path('reviewer.waits'));
  await sees('result of reviewer');
  await sees('$0.25 spent');
});

test('a failure waits in the inbox for retry, skip or abort', async () => {
  const { page, place, sees, button, open } = await openConsole(workshop({ 'coder.fails': '', 'reviewer.waits': '' }));
  await open(chain, { yes: true });
  await sees('the disk is on fire');
  await page.getByRole('heading', { name: 'Inbox 1' }).waitFor();
  await button('Retry').click();
  await sees('2 attempts');
  await button('Skip').click();
  await sees('reviewer is working');
  await button('Abort').click();
  await sees('Of 3 steps');
  await page.getByRole('heading', { name: 'Inbox 0' }).waitFor();
  expect(place.calls()).toEqual(['coder', 'coder', 'reviewer']);
});

test('"wrong agent" runs the step anew, and the next such request follows', async () => {
  const { page, place, sees, button, open, pickAgent } = await openConsole();
  await open(single);
  await sees('result of reviewer');
  await button('Wrong agent').click();
  await pickAgent('writer');
  await sees('result of writer');
  await page.getByLabel('New task').fill(single);
  await sees('Goes to writer.');
  expect(place.calls()).toEqual(['reviewer', 'writer']);
});

test('a run whose process died can be resumed', async () => {
  const { page, place, sees, button } = await openConsole(workshop({ 'reviewer.waits': '' }));
  const { child, done } = place.start(['run', single, '--trust']);
  await until(() => place.calls().length > 0);
  child.kill('SIGKILL');
  await done;
  await page.getByRole('link', { name: 'Process died' }).click();
  await button('Resume').click();
  await sees('interrupted');
  expect(place.calls()).toEqual(['reviewer']);
});

test('markup in a request, a name and an output stays text', async () => {
  const markup = '<i id="made">x</i>';
  const named = { ...agent('reviewer', markup, ['review']), name: markup };
  const { page, sees, button, open } = await openConsole(workshop({ 'reviewer.says': markup }, { agents: [named] }));
  await sees(markup);
  await open(`review ${markup}`, { agent: markup, constraints: [markup] });
  await sees('Completed');
  await expect.poll(() => page.getByLabel('Output of step 1').innerText()).toBe(markup);
  await button('Packet').click();
  await button('Wrong agent').click();
  await page.getByRole('option').waitFor();
  expect(await page.locator('#made').count()).toBe(0);
});

test('of a 50 MB output the page takes a small part, and the whole can be downloaded', async () => {
  const bytes = 50_000_000;
  const { page, sees, button, open } = await openConsole(workshop({ 'reviewer.says': 'x'.repeat(bytes) }));
  await open(single);
  await sees('The first 50,000 of 50,000,000 characters.');
  expect((await page.locator('body').innerText()).length).toBeLessThan(60_000);
  const fetched = await page.evaluate(() => performance.getEntriesByType('resource').map((one) => one.decodedBodySize));
  expect(Math.max(...fetched)).toBeLessThan(100_000);
  const [download] = await Promise.all([page.waitForEvent('download'), button('Download all').click()]);
  expect(statSync(await download.path()).size).toBe(bytes);
});

test('after a restart, the new link brings back the page as it was, with what it missed', async () => {
  const { page, place, url, sees, stop } = await openConsole();
  await page.getByLabel('New task').fill('half a thought');
  await stop();
  await page.getByText('Reconnecting').waitFor();
  await place.json('run', chain);
  const again = await serve(place, ['--trust', '--port', new URL(url).port]);
  await sees('Sign in to routeslip');
  await page.getByLabel('Link or token').fill(again.link);
  await page.keyboard.press('Enter');
  await page.getByRole('link', { name: chain }).waitFor();
  expect(await page.getByLabel('New task').inputValue()).toBe('half a thought');
});
