import { expect, test } from 'vitest';
import { isFollowUp, readCorrection } from '../../src/routing/utterance.ts';
import { catalogFrom } from './planning/catalogs.ts';

const ten = await catalogFrom('agents.yaml');

test.each([
  'no, this should go to doc-writer instead',
  'No, that should have gone to the doc writer.',
  'wrong agent, use doc-writer',
  'actually send it to doc-writer',
  'use doc-writer instead',
  'use doc-writer instead of auto-coder',
  'not auto-coder, doc-writer',
  'nope — doc-writer',
  'I meant doc-writer',
  'that’s a job for doc-writer',
  'this belongs to the doc-writer agent, not git-assistant',
  'reroute to @doc-writer please',
  'doc-writer should handle this',
  'try again with doc-writer',
  "don't use auto-coder for this, use doc-writer",
  'no, that is doc-writer’s job',
])('%s is a correction', (text) => {
  expect(readCorrection(text, ten)).toEqual({ agent: 'doc-writer' });
});

test.each(['no, step 2 should go to doc-writer', 'give the second step to doc-writer'])('%s names a step', (text) => {
  expect(readCorrection(text, ten)).toEqual({ agent: 'doc-writer', step: 2 });
});

test.each([
  ['no, this should go to doc-writer instead, and make sure it is short', 'make sure it is short'],
  ['no, use doc-writer because it is prose', 'because it is prose'],
])('%s keeps its remark', (text, rest) => {
  expect(readCorrection(text, ten)).toEqual({ agent: 'doc-writer', rest });
});

test('a misspelt agent comes back as typed', () => {
  expect(readCorrection('no, this should go to doc-writter instead', ten)).toEqual({ agent: 'doc-writter' });
  expect(readCorrection('no, this should go to nobody instead', ten)).toEqual({ agent: 'nobody' });
});

test.each([
  'this should go to production instead',
  'no, use doc-writer and write a guide to the API',
  'no, the button should go to the settings page instead',
  'use doc-writer to describe the API instead',
  'actually, review the doc-writer prompt',
  'no tests are failing, ask ci-helper why',
  'not doc-writer',
  'use postgres instead',
  'ask doc-writer',
  'no',
])('%s is not a correction', (text) => {
  expect(readCorrection(text, ten)).toBeUndefined();
});

test.each([
  'shorter, please',
  'make it more formal',
  'can you make that punchier?',
  'in French',
  'try again',
  'too long',
  'as a table',
  'why?',
  'give me two more examples',
  'go on',
])('%s is a follow-up', (text) => {
  expect(isFollowUp(text, ten)).toBe(true);
});

test.each([
  'make the README shorter',
  'review it',
  'now deploy it',
  'add more tests',
  'why did the build fail',
  'ok',
  '',
])('%j is not a follow-up', (text) => {
  expect(isFollowUp(text, ten)).toBe(false);
});
