import { chmodSync, readdirSync, rmSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'rolldown';

const external = ['@photostructure/sqlite', 'pino', /^@temporalio\//, /^onnxruntime-/];
const shared = { platform: 'node', external, transform: { target: 'node20' } } as const;
const minify = { compress: true, mangle: false };

const programs = Object.fromEntries(
  readdirSync('src/entries').map((file) => [basename(file, '.ts'), `src/entries/${file}`]),
);

for (const folder of ['dist/cli', 'dist/lib']) rmSync(folder, { recursive: true, force: true });

// Programs are CommonJS because Node starts it sooner. Each dynamic import becomes a chunk that loads on use.
await build({
  ...shared,
  input: programs,
  output: {
    dir: 'dist/cli',
    format: 'cjs',
    entryFileNames: '[name].cjs',
    chunkFileNames: '[name]-[hash].cjs',
    dynamicImportInCjs: false,
    minify,
  },
});
chmodSync('dist/cli/routeslip.cjs', 0o755);

await build({ ...shared, input: 'src/index.ts', output: { dir: 'dist/lib', format: 'esm', minify } });

// Faces with assets of their own build them in a module of scripts/assets.
for (const file of readdirSync('scripts', { recursive: true, encoding: 'utf8' })) {
  if (/^assets[\\/].+\.ts$/.test(file)) await import(new URL(file, import.meta.url).href);
}
