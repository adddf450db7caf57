import { chmodSync, readdirSync, rmSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { build, type Plugin } from 'rolldown';

const external = ['@photostructure/sqlite', /^@temporalio\//, /^onnxruntime-/];
// The main file of jsonc-parser requires its parts in a way that no bundler can follow.
const alias = { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' };
const shared = { platform: 'node', external, resolve: { alias }, transform: { target: 'node20' } } as const;
// V8 holds a source in one byte a character only if all of it is ASCII.
const minify = { compress: true, mangle: false, codegen: { removeWhitespace: true, asciiOnly: true } };

const {
  routeslip: bin,
  hook,
  ...programs
} = Object.fromEntries(readdirSync('src/entries').map((file) => [basename(file, '.ts'), `src/entries/${file}`]));

/** Supplies the module that src/cli/command-table.d.ts describes. */
const commandTable: Plugin = {
  name: 'command-table',
  resolveId: (id) => (id === 'routeslip:commands' ? '\0commands' : null),
  load(id) {
    if (id !== '\0commands') return null;
    const rows = readdirSync('src/cli/commands').map(
      (file) => `['${basename(file, '.ts')}', () => import(${JSON.stringify(resolve('src/cli/commands', file))})]`,
    );
    return `export default new Map([${rows.join()}]);`;
  },
};

/** Commander loads child_process for commands that are separate programs. We have none, and it slows every start. */
const leanCommander: Plugin = {
  name: 'lean-commander',
  transform: {
    filter: { id: /commander[\\/]lib[\\/]command\.js$/ },
    handler: (code) => code.replace("require('node:child_process')", 'undefined'),
  },
};

for (const folder of ['dist/cli', 'dist/lib']) rmSync(folder, { recursive: true, force: true });

// Programs are CommonJS because Node starts it sooner. Each dynamic import becomes a chunk that loads on use.
const output = {
  dir: 'dist/cli',
  format: 'cjs',
  entryFileNames: '[name].cjs',
  chunkFileNames: '[name]-[hash].cjs',
  dynamicImportInCjs: false,
  minify,
} as const;
await build({ ...shared, input: programs, plugins: [commandTable, leanCommander], output });
// These two run on every prompt. Built apart, each is one file that holds only what it uses.
for (const input of [bin, hook]) {
  const smallest = { ...output, comments: false, minify: { ...minify, mangle: true } };
  await build({ ...shared, input, preserveEntrySignatures: 'allow-extension', output: smallest });
}
chmodSync('dist/cli/routeslip.cjs', 0o755);

await build({
  ...shared,
  external: [...external, 'pino'],
  input: 'src/index.ts',
  output: { dir: 'dist/lib', format: 'esm', minify },
});

// Faces with assets of their own build them in a module of scripts/assets.
for (const file of readdirSync('scripts', { recursive: true, encoding: 'utf8' })) {
  if (/^assets[\\/].+\.ts$/.test(file)) await import(new URL(file, import.meta.url).href);
}
