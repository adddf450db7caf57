import { expect, test } from 'vitest';
import { single, workshop } from './workshop.ts';

test('routing from a fresh index loads nothing heavy', async () => {
  const probe = `const vm = require('node:vm');
  const sources = [];
  vm.Script = class extends vm.Script {
    constructor(source, options) {
      super(source, options);
      sources.push(source);
    }
  };
  process.on('exit', () => {
    require('node:fs').writeFileSync('loaded', JSON.stringify({ builtIn: process.moduleLoadList, source: sources.join() }));
  });`;
  const { cli, path, read } = workshop({ 'probe.cjs': probe });
  await cli(['route', single]);
  await cli(['route', single], { env: { NODE_OPTIONS: `--require "${path('probe.cjs')}"` } });
  const { builtIn, source } = JSON.parse(read('loaded'));
  expect(builtIn.filter((name) => /^NativeModule (crypto|child_process|sqlite)$/.test(name))).toEqual([]);
  expect(source).toContain('No agent fits');
  expect(/ZodError|xstate\.init|YAMLException|DatabaseSync/.exec(source)?.[0]).toBeUndefined();
});
