// The rules of docs/architecture.md.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { repository } from '../support/sandbox.ts';

const mayImport = {
  machines: ['xstate', 'zod'],
  'src/support': [],
  'src/registry': ['machines', 'src/support'],
  'src/routing': ['machines', 'src/support', 'src/registry'],
  'src/dispatch': ['machines', 'src/support', 'src/registry'],
  'src/runs': ['machines', 'src/support', 'src/registry', 'src/routing', 'src/dispatch'],
};

test.each(Object.entries(mayImport))('%s imports only what lies below it', (layer, below) => {
  const files = readdirSync(join(repository, layer), { recursive: true }).filter((file) => file.endsWith('.ts'));
  const imports = files.flatMap((name) => {
    const file = join(repository, layer, name);
    return [...readFileSync(file, 'utf8').matchAll(/(?:from |import\()'([^']+)'/g)]
      .filter(([, from]) => from.startsWith('.') || layer === 'machines')
      .map(([, from]) => [name, from.startsWith('.') ? relative(repository, join(dirname(file), from)) : from]);
  });
  expect(files.length).toBeGreaterThan(0);
  expect(
    imports.filter(([, target]) => ![layer, 'package.json', ...below].some((allowed) => target.startsWith(allowed))),
  ).toEqual([]);
});
