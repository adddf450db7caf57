import { readdirSync } from 'node:fs';
import { defineConfig } from 'vitest/config';

// Each file of .ci/suites names a suite that needs more than Node; its tests are in test/suites/<name>.
const suites = readdirSync('.ci/suites').map((name) => ({
  test: { name, include: [`test/suites/${name}/**/*.test.ts`], testTimeout: 300_000, hookTimeout: 600_000 },
}));

const core = {
  test: {
    name: 'core',
    include: ['test/**/*.test.ts'],
    exclude: ['test/suites/**', '**/node_modules/**'],
    setupFiles: ['test/support/isolate.ts'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
};

export default defineConfig({ test: { projects: [core, ...suites] } });
