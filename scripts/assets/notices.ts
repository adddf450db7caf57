/** The build copies other people's code into dist, so their licences ship beside it. */
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const manifestOf = (folder: string) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
const { dependencies, devDependencies, peerDependencies } = manifestOf('.');

const sources = readdirSync('src', { recursive: true, encoding: 'utf8' })
  .filter((file) => /\.tsx?$/.test(file))
  .map((file) => readFileSync(join('src', file), 'utf8'))
  .join('\n');
const isImported = (name: string) => new RegExp(`(from |import\\()'${name}['/]`).test(sources);

// Declared dependencies are installed with their own licences. A set also visits what is added to it on the way.
const bundled = new Set(Object.keys(devDependencies).filter((name) => isImported(name) && !(name in peerDependencies)));
const notices: string[] = [];
for (const name of bundled) {
  const folder = join('node_modules', name);
  if (name in dependencies || !existsSync(folder)) continue;
  const manifest = manifestOf(folder);
  for (const next of Object.keys(manifest.dependencies ?? {})) bundled.add(next);
  const texts = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  const heading = `${name} ${manifest.version} (${manifest.license})`;
  notices.push([heading, ...texts.map((file) => readFileSync(join(folder, file), 'utf8').trim())].join('\n\n'));
}
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', `${notices.sort().join(`\n\n${'-'.repeat(80)}\n\n`)}\n`);
