import { expect, test } from 'vitest';
import { profileOf } from '../../../src/routing/index/profile.ts';
import { catalogFor, rankerFor } from '../scoring/support.ts';

const profile = async (description) => profileOf((await catalogFor([{ name: 'pdfTools', description }])).agents()[0]);

test('an example block gives its request and nothing else', async () => {
  const block = '<example>Context: tax.\\nuser: "Merge these scans"\\nassistant: "Certainly"</example>';
  expect(await profile(`Edits PDFs. ${block}`)).toMatchObject({
    name: 'pdf Tools',
    summary: 'Edits PDFs.',
    examples: ['Merge these scans'],
  });
});

test('a quoted request is an example, even one with a refusal in it', async () => {
  const { examples, avoided } = await profile(`Triggers: 'it won't open', "do NOT print. Ever".`);
  expect([examples, avoided]).toEqual([["it won't open", 'do NOT print. Ever'], []]);
});

test.each(['Do not use for spreadsheets.', 'Not for spreadsheets.', 'NOT spreadsheets.', "Don't use on spreadsheets."])(
  '"%s" speaks against the agent',
  async (refusal) => {
    const ranker = await rankerFor([{ name: 'pdf', description: `Use when editing PDFs. ${refusal}` }]);
    expect(ranker.byWords({ text: 'spreadsheets' }).ranked).toEqual([]);
    expect(ranker.byWords({ text: 'edit spreadsheets' }).contributions('pdf').counterExamples).toBeLessThan(0);
  },
);

test('ruled-out work is credited to the agent that it names', async () => {
  const ranker = await rankerFor([
    { name: 'signer', description: 'Collects signatures. NOT drafting indemnity clauses (that is `legal`).' },
    { name: 'legal', description: 'Advises on the law' },
  ]);
  expect(ranker.byWords({ text: 'draft an indemnity clause' }).ranked).toMatchObject([{ agent: 'legal', sure: true }]);
});

test.each([
  'Not for indemnity clauses (→ See `acme/skills@legal-aid` skill).',
  'Not for indemnity clauses — use legal-aid instead.',
  'For indemnity clauses, see `legal-aid`.',
  'For indemnity clauses, use legal-aid instead.',
])('"%s" refers the work on', async (sentence) => {
  expect(await profile(`Collects signatures. ${sentence}`)).toMatchObject({
    summary: 'Collects signatures.',
    referrals: [{ text: expect.stringContaining('indemnity clauses'), agent: 'legal-aid' }],
  });
});

test('advice on how to do its own work is no referral', async () => {
  const description = 'For scanned pages, use `ocr-mode`.';
  expect(await profile(description)).toMatchObject({ summary: description, referrals: [] });
});
