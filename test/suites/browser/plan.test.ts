import { expect, test } from 'vitest';
import { agent, agents, chain, independent, single, unfit, workshop } from '../../cli/workshop.ts';
import { openConsole } from './browser.ts';

const focused = (page) => page.locator(':focus').getAttribute('aria-label');

test('from the keyboard alone: candidates while typing, a plan, its approval and the outputs', async () => {
  const { page, place, sees, button } = await openConsole();
  await page.keyboard.press('/');
  await page.keyboard.type(single);
  await sees('Goes to reviewer.');
  expect(await page.getByLabel('Candidates').getByRole('listitem').first().innerText()).toMatch(/^reviewer\s+\d+%$/);

  await page.getByLabel('New task').fill(chain);
  await sees('A plan of 3 steps');
  await page.keyboard.press('Enter');
  await sees('Runs with all your rights');
  await sees('3 steps · free');
  expect(place.calls()).toEqual([]);

  for (let tabs = 0; tabs < 30 && (await button('Approve').and(page.locator(':focus')).count()) === 0; tabs++) {
    await page.keyboard.press('Tab');
  }
  await page.keyboard.press('Enter');
  await sees('result of writer');
  expect(place.calls()).toEqual(['coder', 'reviewer', 'writer']);
  expect(await page.locator(':focus').innerText()).toBe(chain);
});

test('a plan runs as edited: reordered, dropped, reassigned, added to and reworded', async () => {
  const { page, place, sees, button, open, pickAgent } = await openConsole();
  await open(chain);
  await button('Move step 3 up').press('Enter');
  await expect.poll(() => focused(page)).toBe('Move step 2 up');
  await page.keyboard.press('Enter');
  await button('Drop step 2').click();
  await button('Agent of step 2: reviewer').click();
  await pickAgent('cod');
  await sees('revision 2');
  await expect.poll(() => focused(page)).toBe('Agent of step 2: coder');
  await button('Add a step').click();
  await pickAgent('diffs');
  await sees('revision 3');
  await page.getByLabel('Task of step 3').fill('look twice');
  await page.keyboard.press('Control+Enter');
  await sees('Completed');
  expect(place.calls()).toEqual(['writer', 'coder', 'reviewer']);
  expect(place.read('reviewer.packet')).toContain('3 of 3: look twice');
});

test('typing and focus outlive live updates, and edits to an old revision are not approved', async () => {
  const { page, place, sees, button, open, submit, post } = await openConsole();
  const { id } = await open(chain);
  const task = page.getByLabel('Task of step 1');
  await task.fill('half a');
  await submit(single);
  await page.getByRole('navigation').getByText('Completed').waitFor();
  await post(`runs/${id}/edit`, { plan: [{ agent: 'writer', task: 'something else' }] });
  await sees('changed elsewhere');
  await page.keyboard.type(' thought');
  expect(await task.inputValue()).toBe('half a thought');

  for (const key of ['Escape', 'j']) await page.keyboard.press(key);
  await sees('result of reviewer');
  await page.keyboard.press('k');
  expect(await task.inputValue()).toBe('half a thought');

  await button('Approve as edited').click();
  await sees('revision 1 is stale');
  await button('Discard edits').click();
  await expect.poll(() => task.inputValue()).toBe('something else');
  await button('Approve').click();
  await sees('Completed');
  expect(place.calls()).toEqual(['reviewer', 'writer']);
});

test('an approval names the revision on the screen, though the page has missed a change', async () => {
  const { page, place, sees, button, open, post } = await openConsole();
  const { id } = await open(chain);
  await page.route('**/approve*', async (route) => {
    await post(`runs/${id}/edit`, { plan: [{ agent: 'writer', task: 'unseen' }] });
    await route.continue();
  });
  await button('Approve').click();
  await sees('revision 1 is stale');
  await button('Reject').click();
  await sees('Rejected');
  expect(place.calls()).toEqual([]);
});

test.each([
  ['Side by side', 'parallel', 2],
  ['Primary alone', 'primary', 1],
])('independent steps can run as "%s"', async (label, mode, steps) => {
  const { page, place, button, open, reaches } = await openConsole();
  const { id } = await open(independent);
  expect(await page.getByLabel('In order').isChecked()).toBe(true);
  await page.getByLabel(label).check();
  const shown = await page.locator('.step:not(.left-out) .agent').allInnerTexts();
  await button('Approve').click();
  expect((await reaches(id, 'completed')).mode).toBe(mode);
  expect([shown.length, place.calls().sort()]).toEqual([steps, shown.map((name) => name.trim()).sort()]);
});

test('an unclear request, an unsure step and a request that fits nothing each offer agents', async () => {
  const [coder, , writer] = agents;
  const rivals = [
    agent('examiner', 'Reviews diffs and pull requests.', ['review']),
    agent('auditor', 'Reviews changes and patches.', ['review']),
  ];
  const { page, place, sees, button, open, pickAgent } = await openConsole(
    workshop({}, { agents: [coder, writer, ...rivals] }),
  );
  await open(single);
  await page.getByLabel('Best candidates').getByRole('button', { name: 'examiner' }).click();
  await sees('result of examiner');

  await open(chain);
  await page.getByLabel('Agents for step 2').getByRole('button', { name: 'examiner' }).click();
  await sees('You chose it');
  await button('Agent of step 2: examiner').waitFor();

  await open(unfit);
  await button('Pick from all agents').click();
  await pickAgent('writer');
  await sees('result of writer');
  expect(place.calls()).toEqual(['examiner', 'writer']);
});
