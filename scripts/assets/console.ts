import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'rolldown';

const source = 'src/web/console';
const target = 'dist/console';

await build({
  input: `${source}/main.tsx`,
  platform: 'browser',
  tsconfig: `${source}/tsconfig.json`,
  output: { file: `${target}/console.js`, format: 'esm', minify: true },
});

const sheets = readdirSync(`${source}/styles`).sort();
writeFileSync(`${target}/console.css`, sheets.map((name) => readFileSync(`${source}/styles/${name}`)).join('\n'));
for (const name of ['index.html', 'icon.svg']) copyFileSync(`${source}/${name}`, `${target}/${name}`);
