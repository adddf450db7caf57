import { expect, test } from 'vitest';
import { capabilitiesOf } from '../../src/registry/capabilities.ts';
import { discovered, site } from './support.ts';

const descriptionOf = async (text) =>
  (await discovered(site({ '.claude/commands/c.md': text }))).agent('c')?.description;

test.each([
  ['description: Use when: the build fails # or hangs', 'Use when: the build fails # or hangs'],
  ['argument-hint: [a] | [b]\ndescription: "Quoted: \\"yes\\""', 'Quoted: "yes"'],
  ['description: >-\n  Folded over\n  two lines\ntools: *', 'Folded over two lines'],
  ['description: |\n  Kept\n  apart', 'Kept\napart'],
  ['description: First: this\n\n  # then\n  - that: too\nmodel: x', 'First: this\n\n# then\n- that: too'],
  [
    'description: Ask. <example>\nContext: c\nuser: "u"\n</example>\nmodel: x',
    'Ask. <example>\nContext: c\nuser: "u"\n</example>',
  ],
  ['description: "Says "hello" twice"', 'Says "hello" twice'],
  ['description: [beta]', '[beta]'],
  ['description: 1.10', '1.10'],
  ['description: One\ndescription: Two', 'One'],
  ['description: Plain\nAuthor: Ann', 'Plain'],
  ['model: x\n"description": Quoted key', 'Quoted key'],
  ['model: x\ndescription : Spaced key', 'Spaced key'],
  ['  description: Indented', 'Indented'],
  ['model: x', 'The body.'],
  ['description:', 'The body.'],
  ['', 'The body.'],
])('frontmatter %j', async (head, description) => {
  const text = `---\n${head}\n---\nThe body.\n`;
  expect(await descriptionOf(text)).toBe(description);
  expect(await descriptionOf(`\ufeff${text.replaceAll('\n', '\r\n')}`)).toBe(description);
});

test.each(['"disable-model-invocation": true', 'disable-model-invocation : true'])('%j holds', async (line) => {
  const found = await discovered(site({ '.claude/commands/c.md': `---\ndescription: Deploys.\n${line}\n---\n` }));
  expect(found.agent('c')).toMatchObject({ description: 'Deploys.', manual: true });
});

test.each([
  ['<!-- a\nnote -->\n# Title\n\n```sh\nls\n```\n$ARGUMENTS\nFix the issue.\nMore.', 'Fix the issue.'],
  ['## Only a title\n', 'Only a title'],
])('with no frontmatter, %j is described by its first plain line', async (text, description) => {
  expect(await descriptionOf(text)).toBe(description);
});

test.each([
  ['helper', 'Builds the latest digital community guide.', []],
  ['security-auditor', 'Reviews React components for XSS.', ['security', 'frontend-development', 'code-review']],
  ['recall', 'Searches past conversations.', ['conversation-search']],
  ['migrator', 'Plans SQL changes. Do not use for Docker. ', ['database']],
])('%s has capabilities by whole words', (name, description, capabilities) => {
  expect(capabilitiesOf({ name, description })).toEqual(capabilities);
});
